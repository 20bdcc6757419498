import { expect, test } from "vitest";
import { parseListSearch, toVariables, withOrder } from "./list-search";

test.each([
  [{}, { orderBy: "NEWEST", first: 25 }],
  [
    { order: "sideways", after: "" },
    { orderBy: "NEWEST", first: 25 },
  ],
  [
    { order: "most-clicked", after: "a" },
    { orderBy: "MOST_CLICKED", first: 25, after: "a" },
  ],
  [{ before: "b" }, { orderBy: "NEWEST", last: 25, before: "b" }],
  [
    { after: "a", before: "b" },
    { orderBy: "NEWEST", first: 25, after: "a" },
  ],
])("the address %j asks for %j", (raw, variables) => {
  expect(toVariables(parseListSearch(raw))).toEqual(variables);
});

test("a change of order starts at the first page", () => {
  expect(withOrder({ after: "a" }, "oldest")).toEqual({ order: "oldest" });
  expect(withOrder({ order: "oldest", before: "b" }, "newest")).toEqual({});
});
