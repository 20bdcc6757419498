import { type Exchange, makeOperation, mapExchange } from "urql";

/**
 * Asks a query again if a change was answered while it was on its way. urql would not
 * repeat a query that is in flight, and its answer may be from before the change.
 */
export const repeatOvertaken: Exchange = (input) => {
  let changes = 0;
  return mapExchange({
    onOperation: (operation) => makeOperation(operation.kind, operation, { ...operation.context, changes }),
    onResult({ operation }) {
      if (operation.kind === "mutation") changes++;
      if (operation.kind !== "query" || operation.context.changes === changes) return;
      input.client.reexecuteOperation(
        makeOperation("query", operation, { ...operation.context, requestPolicy: "network-only" }),
      );
    },
  })(input);
};
