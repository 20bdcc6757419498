import { type Exchange, makeOperation, mapExchange, type Operation } from "urql";
import { definitionOf } from "./operation-definition";

function takesKey(operation: Operation): boolean {
  const variables = definitionOf(operation)?.variableDefinitions ?? [];
  return variables.some(({ variable }) => variable.name.value === "requestKey");
}

// crypto.randomUUID is missing on pages that are served over plain HTTP.
function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * Fills in `$requestKey` for every mutation that declares it. A mutation that got no result keeps its key, so sending
 * it again with the same variables cannot act twice.
 */
export const requestKeyExchange: Exchange = (input) => {
  // By urql's hash of the document and its variables.
  const unanswered = new Map<number, { requestKey: string; name?: string }>();
  return mapExchange({
    onOperation(operation) {
      if (operation.kind !== "mutation" || !takesKey(operation)) return operation;
      const requestKey = unanswered.get(operation.key)?.requestKey ?? newKey();
      unanswered.set(operation.key, { requestKey, name: definitionOf(operation)?.name?.value });
      const variables = { ...operation.variables, requestKey };
      return makeOperation("mutation", { ...operation, variables }, operation.context);
    },
    onResult({ operation, error }) {
      if (operation.kind !== "mutation" || error) return;
      unanswered.delete(operation.key);
      // After a change of another kind, such as an undo, the same request is not a retry.
      const answered = definitionOf(operation)?.name?.value;
      for (const [hash, { name }] of unanswered) {
        if (name !== answered) unanswered.delete(hash);
      }
    },
  })(input);
};
