import { expect, test } from "vitest";
import { runBatches } from "./batch";

test("more links than one call takes are all sent, and a failure stops nothing", async () => {
  const ids = Array.from({ length: 1_002 }, (_, index) => String(index));
  const sizes: number[] = [];
  const outcome = await runBatches(ids, async (part) => {
    sizes.push(part.length);
    const results = part.map((id) => ({ userErrors: id === "0" ? [{ message: "Gone." }] : [] }));
    return { data: { batch: { results, userErrors: [] } } };
  });
  expect(sizes).toEqual([1_000, 2]);
  expect(outcome).toEqual({ done: ids.slice(1), failure: "Gone." });
});

test("a call that is refused as a whole changes nothing", async () => {
  const batch = { results: [], userErrors: [{ message: "Too long a tag." }] };
  expect(await runBatches(["1"], async () => ({ data: { batch } }))).toEqual({
    done: [],
    failure: "Too long a tag.",
  });
});
