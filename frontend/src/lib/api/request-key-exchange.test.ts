import { Client, fetchExchange, gql } from "urql";
import { expect, test } from "vitest";
import { requestKeyExchange } from "./request-key-exchange";

const create = gql`mutation Create($url: String, $requestKey: String) { create(url: $url, requestKey: $requestKey) }`;
const undo = gql`mutation Undo { undo }`;

test("a key lasts until its mutation, or one of another kind, is answered", async () => {
  const client = new Client({ url: "/graphql", exchanges: [requestKeyExchange, fetchExchange] });
  async function keyOf(document: typeof create, url: string, outcome: "lost" | "answered") {
    let key: string | undefined;
    const fetch: typeof globalThis.fetch = async (_url, init) => {
      key = JSON.parse(String(init?.body)).variables.requestKey;
      if (outcome === "lost") throw new TypeError("Failed to fetch");
      return Response.json({ data: { done: true } });
    };
    await client.mutation(document, { url }, { fetch });
    return key;
  }

  const first = await keyOf(create, "a", "lost");
  expect(first).toBeTruthy();
  expect(await keyOf(create, "b", "answered")).not.toBe(first);
  expect(await keyOf(create, "a", "answered")).toBe(first);
  const second = await keyOf(create, "a", "lost");
  expect(second).not.toBe(first);
  expect(await keyOf(undo, "", "answered")).toBeUndefined();
  expect(await keyOf(create, "a", "answered")).not.toBe(second);
});
