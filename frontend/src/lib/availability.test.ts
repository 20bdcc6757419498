import { expect, test } from "vitest";
import { getAvailability } from "./availability";

const now = Date.parse("2030-01-02T00:00:00Z");
const link = { startsAt: null, expiresAt: null, maxClicks: null, usedClicks: 0, status: "ACTIVE" };

test.each([
  [{}, "active"],
  [{ startsAt: "2030-01-03T00:00:00Z" }, "scheduled"],
  [{ startsAt: "2030-01-02T00:00:00Z", status: "SCHEDULED" }, "active"],
  [{ expiresAt: "2030-01-02T00:00:00Z" }, "expired"],
  [{ maxClicks: 3, usedClicks: 3, status: "EXPIRED" }, "used-up"],
  [{ maxClicks: null, usedClicks: 3 }, "active"],
])("%j is %s", (changes, availability) => {
  expect(getAvailability({ ...link, ...changes }, now)).toBe(availability);
});
