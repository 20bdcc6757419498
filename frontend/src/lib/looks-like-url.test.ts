import { expect, test } from "vitest";
import { looksLikeUrl } from "./looks-like-url";

test.each([
  "a.example",
  "mailto:ada@a.example",
  "Links\na.example/x",
  "a.example\tSpring sale",
  "Spring sale\thttps://a.example/x",
  "Spring sale: https://a.example/x",
  "[Spring sale](https://a.example/x)",
  "- https://a.example/x",
  '"https://a.example"',
])("%j looks like a URL", (text) => {
  expect(looksLikeUrl(text)).toBe(true);
});

test.each(["", "correct horse battery", "Node.js is fast", "3.14", "use https:// here"])(
  "%j does not",
  (text) => {
    expect(looksLikeUrl(text)).toBe(false);
  },
);
