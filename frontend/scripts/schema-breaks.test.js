import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findBreaks } from "./schema-breaks.js";

const source = new URL("../../graph/schema/", import.meta.url);
const snapshots = new URL("../../server/testing/compat/testdata/", import.meta.url);

const current = readdirSync(source)
  .filter((name) => name.endsWith(".graphqls"))
  .map((name) => readFileSync(new URL(name, source), "utf8"))
  .join("\n");
const releases = readdirSync(snapshots);

test("there is a released schema", () => {
  expect(releases).not.toEqual([]);
});

test.each(releases)("the schema breaks no client of %s", (release) => {
  const released = readFileSync(new URL(`${release}/schema.graphql`, snapshots), "utf8");
  expect(findBreaks(released, current)).toEqual([]);
});

test.each([
  ["a removed field", "hasPassword: Boolean!", "renamed: Boolean!", "Link.hasPassword was removed"],
  [
    "a field that may now be null",
    "hasPassword: Boolean!",
    "hasPassword: Boolean",
    "Link.hasPassword changed",
  ],
  ["a removed enum value", "QUARTILE", "RENAMED", "QUARTILE was removed"],
  ["a new required input", "input SignInInput {", "input SignInInput { otp: String!", "required field otp"],
  ["an argument's new default", "LinkOrder! = NEWEST", "LinkOrder! = OLDEST", "from NEWEST to OLDEST"],
  ["an input's new default", "reuse: Boolean! = true", "reuse: Boolean! = false", "from true to false"],
  ["an input's lost default", "reuse: Boolean! = true", "reuse: Boolean!", "from true to none"],
])("%s is a break", (_, before, after, description) => {
  expect(findBreaks(current, current.replace(before, after))).toEqual([expect.stringContaining(description)]);
});

test("additions are no break", () => {
  const additions = `
    extend type Link { addedField: String }
    extend input LinkCreateInput { addedInput: Boolean! = false }
    extend enum LinkStatus { ADDED_VALUE }`;
  expect(findBreaks(current, current + additions)).toEqual([]);
});
