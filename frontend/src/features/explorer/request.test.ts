import { expect, test } from "vitest";
import { authorization, operationsIn, parseVariables } from "./request";

test("operations are found by parsing, not by their first word", () => {
  expect(operationsIn("# subscription\nfragment F on Link { id } { a } subscription S { b }")).toEqual([
    { kind: "query", name: undefined },
    { kind: "subscription", name: "S" },
  ]);
  expect(operationsIn("{ unfinished")).toEqual([]);
});

test("variables are blank or an object", () => {
  expect(parseVariables(" ")).toEqual({});
  expect(parseVariables('{"a": 1}')).toEqual({ a: 1 });
  for (const text of ["[]", "null", "1", "{a"]) expect(parseVariables(text)).toBeUndefined();
});

test("a token may come with its scheme", () => {
  expect(authorization(" bearer abc ")).toBe("Bearer abc");
  expect(authorization(" ")).toBeUndefined();
});
