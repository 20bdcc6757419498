import { expect, test } from "vitest";
import { listCodes, subjectOf } from "./link-names";

test.each([
  ["a", "a", undefined],
  ["ab", "2 links", "a and b."],
  ["abcde", "5 links", "a, b, c, d and e."],
  ["abcdefg", "7 links", "a, b, c, d, e and 2 more."],
])("the links %s are called %s", (codes, subject, listed) => {
  const links = [...codes].map((code) => ({ id: code, code }));
  expect(subjectOf(links)).toBe(subject);
  expect(listCodes(links)).toBe(listed);
});
