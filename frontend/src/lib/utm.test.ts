import { expect, test } from "vitest";
import { readUtm, withUtm, writeUtm } from "./utm";

test.each([
  ["https://example.com/a", "https://example.com/a?utm_source=a%26b"],
  ["example.com:8080/?q=x%20y&&flag#top?", "example.com:8080/?q=x%20y&&flag&utm_source=a%26b#top?"],
  ["example.com?utm_source=old&utm_term=kept", "example.com?utm_source=a%26b&utm_term=kept"],
  ["example.com?utm_source=1&x=%7e&utm_source=2", "example.com?utm_source=a%26b&x=%7e"],
  ["example.com?utm_source=%61%26b", "example.com?utm_source=%61%26b"],
  ["mailto:ada@example.com", "mailto:ada@example.com"],
  ["", ""],
])("%j becomes %j", (url, tagged) => {
  expect(withUtm(url, { utm_source: " a&b ", utm_term: " " })).toBe(tagged);
});

test.each([
  ["example.com?a=%7e&utm_term=x+y%21#top", "x y!", "example.com?a=%7e#top"],
  ["example.com/?utm_term=100%", "100%", "example.com/"],
  ["example.com/?#?utm_term=x", "", "example.com/?#?utm_term=x"],
])("%j has the term %j, and is %j without it", (url, term, without) => {
  expect(readUtm(url, "utm_term")).toBe(term);
  expect(writeUtm(url, "utm_term", "")).toBe(without);
});
