import { expect } from "@playwright/test";
import { auditServer } from "graphql-http";
import { test } from "./support/fixtures";

test("the endpoint meets every MUST and SHOULD of GraphQL over HTTP", async ({ linnet }) => {
  const results = await auditServer({ url: `${linnet.url}/graphql` });
  const binding = results.filter(({ name }) => /^(MUST|SHOULD)\b/.test(name));
  expect(binding.length).toBeGreaterThan(0);
  expect(
    binding.flatMap((result) =>
      result.status === "ok" ? [] : `${result.id} ${result.name}: ${result.reason}`,
    ),
  ).toEqual([]);
});
