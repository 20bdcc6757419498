import { expect, test } from "vitest";
import { periods } from "./ranges";

test("days run from local midnight, across a change of the clocks", () => {
  expect(periods("7d", new Date("2026-03-31T08:05:00Z"))).toEqual({
    current: { from: "2026-03-24T23:00:00.000Z", to: "2026-03-31T22:00:00.000Z" },
    before: { from: "2026-03-17T23:00:00.000Z", to: "2026-03-24T09:15:00.000Z" },
  });
});

test("24 hours end with the running one, even when its name occurs twice", () => {
  expect(periods("24h", new Date("2026-10-25T01:30:00Z")).current).toEqual({
    from: "2026-10-24T02:00:00.000Z",
    to: "2026-10-25T02:00:00.000Z",
  });
});

test("12 months start on a first, even from a 31st", () => {
  expect(periods("12m", new Date("2026-01-31T12:00:00Z"))).toEqual({
    current: { from: "2025-01-31T23:00:00.000Z", to: "2026-01-31T23:00:00.000Z" },
    before: { from: "2024-01-31T23:00:00.000Z", to: "2025-01-31T12:15:00.000Z" },
  });
});
