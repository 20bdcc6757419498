import { type Exchange, makeOperation, mapExchange } from "urql";

/**
 * Refetches a query if a mutation finished while it was in flight, because its result may predate the mutation.
 * urql does not repeat an in-flight query by itself.
 */
export const refetchExchange: Exchange = (input) => {
  let changes = 0;
  return mapExchange({
    onOperation: (operation) => makeOperation(operation.kind, operation, { ...operation.context, changes }),
    onResult(result) {
      const { operation } = result;
      if (operation.kind === "mutation") changes++;
      if (operation.kind !== "query" || operation.context.changes === changes) return result;
      input.client.reexecuteOperation(
        makeOperation("query", operation, { ...operation.context, requestPolicy: "network-only" }),
      );
      // Code that awaits the query then gets the next result instead of this one.
      return { ...result, stale: true };
    },
  })(input);
};
