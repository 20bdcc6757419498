import { expect, test } from "vitest";
import { newerTotals } from "./totals";

const few = { clicks: 2, resetAt: null };
const many = { clicks: 9, resetAt: null };
const reset = { clicks: 0, resetAt: "2026-03-01T10:00:00Z" };
const resetAgain = { clicks: 0, resetAt: "2026-03-01T10:00:00.5Z" };

test.each([
  [few, many],
  [many, reset],
  [{ ...reset, clicks: 5 }, resetAgain],
])("%o gives way to %o, whichever came live", (older, newer) => {
  expect(newerTotals<typeof older | typeof newer>(older, newer)).toBe(newer);
  expect(newerTotals<typeof older | typeof newer>(newer, older)).toBe(newer);
});
