import { expect, test } from "vitest";
import { localPath, parseSearch, stringifySearch } from "./search-params";

test.each(["1e3", "007", "true", "a+b/c==", "שלום"])("%s survives the address bar as text", (value) => {
  expect(parseSearch(stringifySearch({ value, absent: undefined }))).toEqual({ value });
});

test("no values make no question mark", () => {
  expect(stringifySearch({ absent: undefined })).toBe("");
});

test("a path inside the app is kept", () => {
  expect(localPath("/?order=oldest")).toBe("/?order=oldest");
});

test.each(["https://example.com", "//example.com", "/\\example.com", "/\t/example.com", "", 1])(
  "%j is no local path",
  (value) => expect(localPath(value)).toBeUndefined(),
);
