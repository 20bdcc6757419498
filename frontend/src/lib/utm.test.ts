import { expect, test } from "vitest";
import { withUtm } from "./utm";

test.each([
  ["https://example.com/a", "https://example.com/a?utm_source=a%26b"],
  ["example.com:8080/?q=x%20y&flag#top?", "example.com:8080/?q=x%20y&flag&utm_source=a%26b#top?"],
  ["example.com?utm_source=old&utm_term=kept", "example.com?utm_term=kept&utm_source=a%26b"],
  ["mailto:ada@example.com", "mailto:ada@example.com"],
  ["", ""],
])("%j becomes %j", (url, tagged) => {
  expect(withUtm(url, { utm_source: " a&b ", utm_term: " " })).toBe(tagged);
});
