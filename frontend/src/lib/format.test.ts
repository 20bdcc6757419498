import { expect, test } from "vitest";
import { displayUrl, formatRelative } from "./format";

test.each([
  ["2026-03-01T11:59:30Z", "just now"],
  ["2026-03-01T12:00:05Z", "just now"],
  ["2026-03-01T11:55:00Z", "5 minutes ago"],
  ["2026-03-04T11:59:00Z", "in 3 days"],
  ["2024-03-01T12:00:00Z", "2 years ago"],
])("%s is %s", (instant, text) => {
  expect(formatRelative(instant, Date.parse("2026-03-01T12:00:00Z"))).toBe(text);
});

test.each([
  ["https://example.com/", "example.com"],
  ["http://example.com/docs/", "example.com/docs/"],
  ["mailto:ada@example.com", "mailto:ada@example.com"],
])("%s is shown as %s", (url, text) => expect(displayUrl(url)).toBe(text));
