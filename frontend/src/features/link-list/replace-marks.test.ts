import { expect, test } from "vitest";
import { splitChange } from "./replace-marks";

test.each([
  ["a.test/A.test?", "b.test/A.test?", "a.", ["", "a.", "test/A.test?"]],
  ["//A.test/a-", "//b.test/a-", "a.", ["//", "A.", "test/a-"]],
  ["x/[(\\?", "x/b.", "[(\\?", ["x/", "[(\\?", ""]],
  ["x/%C3%BC", "x/b.", "ü", ["", "x/%C3%BC"]],
])("in %s, what was replaced is marked", (before, after, find, marked) => {
  const parts = splitChange(before, after, { find, replace: "b." });
  expect(parts.before).toEqual(marked);
  expect(parts.after.join("")).toBe(after);
});
