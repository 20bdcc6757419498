import { gql } from "urql";

type Operation = { kind: string; name?: string };

/** The operations in a document. Empty if it does not parse: the server then reports the syntax error. */
export function operationsIn(query: string): Operation[] {
  try {
    return gql(query).definitions.flatMap((node) =>
      node.kind === "OperationDefinition" ? [{ kind: node.operation, name: node.name?.value }] : [],
    );
  } catch {
    return [];
  }
}

/** Undefined if the text is neither blank nor a JSON object. */
export function parseVariables(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text.trim() || "{}");
    return typeof value === "object" && value !== null && !Array.isArray(value) ? { ...value } : undefined;
  } catch {
    return undefined;
  }
}

/** The Authorization header's value. The token may be pasted with or without "Bearer". */
export function authorization(token: string): string | undefined {
  const bare = token.trim().replace(/^bearer\s+/i, "");
  return bare ? `Bearer ${bare}` : undefined;
}
