import { expect, test } from "vitest";
import { domainUrlOf } from "./short-url";

test.each([
  ["sale", "sale"],
  ["spring/poster", "spring/poster"],
  ["café", "caf%C3%A9"],
])("the code %s is taken off its short URL", (code, path) => {
  expect(domainUrlOf({ shortUrl: `https://example.com/go/${path}`, code })).toBe("https://example.com/go");
});
