import { type Exchange, makeOperation, mapExchange, type Operation } from "urql";
import { definitionOf } from "./operation-definition";

let invalidations = 0;
/** For each field of Query, what `invalidations` was when that field was last invalidated. */
const invalidatedAt = new Map<string, number>();

/** Call it with the fields of Query that a mutation invalidates in the cache. */
export function recordInvalidation(fields: string[]): void {
  invalidations++;
  for (const field of fields) invalidatedAt.set(field, invalidations);
}

function isInvalidatedSince(operation: Operation, since: number): boolean {
  const selections = definitionOf(operation)?.selectionSet.selections ?? [];
  return selections.some(
    (each) => each.kind === "Field" && (invalidatedAt.get(each.name.value) ?? 0) > since,
  );
}

/**
 * Sends a mounted query to the server after its field was invalidated. Graphcache alone does not ensure that. While one
 * query is unanswered, it keeps later results in layers, and sending a query again lifts that query's old layer above
 * the invalidation. Other queries of the same field then find the old data, and are not sent.
 */
export const invalidationExchange: Exchange = (input) => {
  const lastRunAt = new Map<number, number>();
  return mapExchange({
    onOperation(operation) {
      if (operation.kind === "teardown") lastRunAt.delete(operation.key);
      if (operation.kind !== "query") return operation;
      const since = lastRunAt.get(operation.key) ?? invalidations;
      lastRunAt.set(operation.key, invalidations);
      if (!isInvalidatedSince(operation, since)) return operation;
      return makeOperation("query", operation, { ...operation.context, requestPolicy: "network-only" });
    },
  })(input);
};
