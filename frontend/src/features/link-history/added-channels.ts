import type { Change } from "./revert-changes";

/**
 * An event names its added channels under `channels`, and also describes each one that has values under `channel`, as
 * in "mail: /spring, utm_source=mail". This takes those out of the list of names.
 */
export function listChannelsOnce(changes: readonly Change[]): Change[] {
  const described = changes.flatMap(({ field, before, after }) =>
    field === "channel" && before === null && after !== null ? [after.slice(0, after.indexOf(": /"))] : [],
  );
  return changes.flatMap((change) => {
    if (change.field !== "channels") return [change];
    // A name can have a comma of its own, so the list is not split.
    const rest = described.reduce((list, name) => list.replace(`, ${name}, `, ", "), `, ${change.after}, `);
    const after = rest.slice(", ".length, -", ".length);
    return after ? [{ ...change, after }] : [];
  });
}
