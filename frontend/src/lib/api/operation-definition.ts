import type { Operation } from "urql";

/** The part of an operation's document that is not a fragment. */
export function definitionOf({ query }: Operation) {
  return query.definitions.find((definition) => definition.kind === "OperationDefinition");
}
