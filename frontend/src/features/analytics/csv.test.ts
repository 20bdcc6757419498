import { expect, test } from "vitest";
import { toCsv } from "./csv";

test("text is quoted where it must be, after a byte order mark", () => {
  expect(toCsv([["Köln", 'a "b", c', "two\nlines", 3], [""]])).toBe(
    '\uFEFFKöln,"a ""b"", c","two\nlines",3\r\n\r\n',
  );
});

test.each(["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1"])("%j is no formula", (text) => {
  expect(toCsv([[text]])).toBe(`\uFEFF'${text}\r\n`);
});

test("nor is what follows another list separator", () => {
  expect(toCsv([["a;=1"]])).toBe(`\uFEFF"a;'=1"\r\n`);
});
