import { expect, test } from "vitest";
import { revertChanges } from "./revert-changes";

test("a revert is described by its net effect, without what it keeps", () => {
  const newestFirst = [
    { field: "title", before: "Two", after: null },
    { field: "enabled", before: "false", after: "true" },
    { field: "password", before: null, after: "set" },
    { field: "channels", before: null, after: "qr" },
    { field: "tags", before: null, after: "print" },
    { field: "enabled", before: "true", after: "false" },
    { field: "title", before: "One", after: "Two" },
  ];
  expect(revertChanges(newestFirst)).toEqual([
    { field: "title", before: null, after: "One" },
    { field: "tags", before: "print", after: null },
  ]);
});
