import { expect, test } from "vitest";
import { findChoice } from "./choices";

const choices = [
  { label: "Keep", columns: ["url", "code", "title"], from: "a", to: "https://example.com/" },
  { label: "Generate", columns: ["url", "", "title", ""], from: "", to: "https://example.com/" },
];

test.each([
  [undefined, undefined],
  [["url", "code", "title"], "Keep"],
  [["url"], "Generate"],
  [["url", "code", "notes", "tags"], "Keep"],
  [["url", "tags", "title"], undefined],
])("the mapping %j follows the choice %s", (mapping, label) => {
  expect(findChoice(choices, mapping)?.label).toBe(label);
});
