import { expect, test } from "vitest";
import { joinTags, parseListSearch, splitTags, toFilter, toVariables, withChanges } from "./list-search";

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
  expect(toVariables(parseListSearch(raw))).toEqual({ filter: { archived: false }, ...variables });
});

test("a change of order starts at the first page", () => {
  expect(withChanges({ after: "a" }, { order: "oldest" })).toEqual({ order: "oldest" });
  expect(withChanges({ order: "oldest", before: "b" }, { order: "newest" })).toEqual({});
});

test("days are local, and the last one counts in full, even when the clocks change", () => {
  expect(toFilter({ from: "2026-03-29", to: "2026-03-29" })).toEqual({
    createdFrom: "2026-03-28T23:00:00.000Z",
    createdBefore: "2026-03-29T22:00:00.000Z",
    archived: false,
  });
});

test("filters that make no sense are dropped", () => {
  expect(toFilter(parseListSearch({ q: " ", status: "lost", from: "2026-13-01", to: "0002-01-01" }))).toEqual(
    { archived: false },
  );
});

test.each([
  [{ view: "archived" }, { archived: true }],
  [{ view: "archived", status: "trashed" }, { status: ["TRASHED"] }],
  [{ maxClicks: "0" }, { archived: false, maxClicks: 0 }],
  [
    { minClicks: 10, maxClicks: "-1" },
    { archived: false, minClicks: 10 },
  ],
  [{ view: "all", minClicks: "1e3", maxClicks: "9".repeat(20) }, { archived: false }],
])("the address %j filters by %j", (raw, filter) => {
  expect(toFilter(parseListSearch(raw))).toEqual(filter);
});

test("any tag survives the address", () => {
  const tags = ["a,b", "100%", "%2C", "שלום"];
  expect(splitTags(joinTags(tags))).toEqual(tags);
});
