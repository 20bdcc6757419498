import { expect, test } from "vitest";
import { findObstacle, type LinkState } from "./link-outcome";

const fallbackUrl = "https://example.com/closed";
const link: LinkState = {
  status: "ACTIVE",
  enabled: true,
  startsAt: "2040-01-01T00:00:00Z",
  expiresAt: "2042-01-01T00:00:00Z",
  maxClicks: 5,
  usedClicks: 4,
  fallbackUrl,
};

test.each<[Partial<LinkState>, string, string, string | null]>([
  [{}, "2039", "not started", fallbackUrl],
  [{}, "2042", "expired", fallbackUrl],
  [{ fallbackUrl: null }, "2042", "expired", null],
  [{ usedClicks: 5 }, "2039", "used up", fallbackUrl],
  [{ status: "BLOCKED", enabled: false }, "2042", "blocked", null],
  [{ status: "TRASHED" }, "2042", "trash", null],
  [{ status: "DISABLED", enabled: false }, "2042", "off", null],
  [{ status: "DISABLED" }, "2041", "retired", null],
])("%j in %s: %s", (changes, year, cause, url) => {
  const obstacle = findObstacle({ ...link, ...changes }, Date.parse(year));
  expect(obstacle).toEqual({ cause: expect.stringContaining(cause), url });
});

test.each(["ACTIVE", "EXPIRED", "SCHEDULED"] as const)(
  "a link that is %s works between its dates",
  (status) => {
    expect(findObstacle({ ...link, status }, Date.parse("2040"))).toBeUndefined();
  },
);
