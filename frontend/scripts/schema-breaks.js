// Finds the changes between two GraphQL schemas that could break a client of the older one.
import {
  astFromValue,
  buildSchema,
  findBreakingChanges,
  findDangerousChanges,
  isInputObjectType,
  print,
} from "graphql";

/** Describes each break. Both schemas are given as text. */
export function findBreaks(releasedText, currentText) {
  const released = buildSchema(releasedText);
  const current = buildSchema(currentText);
  // The other "dangerous" changes are additions, which clients are told to expect.
  const defaults = findDangerousChanges(released, current).filter(
    (change) => change.type === "ARG_DEFAULT_VALUE_CHANGE",
  );
  return [...findBreakingChanges(released, current), ...defaults]
    .map((change) => change.description)
    .concat(changedInputDefaults(released, current));
}

// The library compares the defaults of arguments, but not those of input fields.
function changedInputDefaults(released, current) {
  return Object.values(released.getTypeMap())
    .filter((type) => isInputObjectType(type) && isInputObjectType(current.getType(type.name)))
    .flatMap((type) =>
      Object.values(type.getFields()).flatMap((field) => {
        const now = current.getType(type.name).getFields()[field.name];
        return now && defaultOf(field) !== defaultOf(now)
          ? [
              `${type.name}.${field.name} has changed its default from ${defaultOf(field)} to ${defaultOf(now)}.`,
            ]
          : [];
      }),
    );
}

function defaultOf(field) {
  return field.defaultValue === undefined ? "none" : print(astFromValue(field.defaultValue, field.type));
}
