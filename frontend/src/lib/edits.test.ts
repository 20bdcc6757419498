import { expect, test } from "vitest";
import { applyEdits, type Edits, keepMine, noEdits, parseEdits, stringifyEdits, withChanges } from "./edits";
import { pickValidFields } from "./parse-stored";

const original = { url: "a", title: "One", tags: ["x", "y"], password: "" };
type Values = typeof original;

const edited = (changes: Partial<Values>) => withChanges<Values>(original, noEdits, changes);
const parse = (json: string | null) => parseEdits(json, (stored) => pickValidFields(original, stored));
const conflictsOf = (saved: Values, edits: Edits<Values>) => applyEdits(saved, edits).conflicts;

test.each([
  ["another field", { url: "b" }, { title: "Two" }, { url: "b", title: "Two" }, []],
  ["the same value", { url: "b" }, { url: "b" }, { url: "b" }, []],
  ["another value", { url: "b" }, { url: "c" }, { url: "b" }, ["url"]],
  ["tags added", { tags: ["x", "y", "m"] }, { tags: ["t", "x", "y"] }, { tags: ["x", "y", "m", "t"] }, []],
  ["tags removed", { tags: ["x", "m"] }, { tags: ["y"] }, { tags: ["m"] }, []],
])("a change elsewhere: %s", (_name, mine, theirs, shown, conflicts) => {
  expect(applyEdits({ ...original, ...theirs }, edited(mine))).toEqual({
    values: { ...original, ...shown },
    conflicts,
  });
});

test("a value that is changed back is no edit", () => {
  const edits = edited({ url: "b", tags: ["x"] });
  expect(withChanges(original, edits, { url: "a", tags: ["y", "x"] })).toEqual(noEdits);
});

test("a conflict outlasts more typing and a reload, and ends with a choice", () => {
  const saved = { ...original, url: "c" };
  const edits = parse(stringifyEdits(withChanges(saved, edited({ url: "b" }), { url: "bb" })));
  expect(conflictsOf(saved, edits)).toEqual(["url"]);
  const chosen = keepMine(saved, edits, ["url"]);
  expect(conflictsOf(saved, chosen)).toEqual([]);
  expect(conflictsOf({ ...saved, url: "d" }, chosen)).toEqual(["url"]);
});

test("a tag that was added elsewhere can be removed", () => {
  const saved = { ...original, tags: ["t", "x", "y"] };
  const edits = withChanges(saved, edited({ tags: ["x"] }), { tags: ["x"] });
  expect(applyEdits(saved, edits).values.tags).toEqual(["x"]);
});

test("a password is never stored", () => {
  expect(stringifyEdits(edited({ password: "sesame" }))).not.toContain("sesame");
});

test.each([null, "null", "{", "7", '{"mine":{"url":7}}'])("the stored edits %j are empty", (json) => {
  expect(parse(json)).toEqual(noEdits);
});
