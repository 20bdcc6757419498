import { expect, test } from "vitest";
import { backoff } from "./backoff";

test("the first retry is quick, and none waits long however many failed", () => {
  expect(backoff(0, 0)).toBe(250);
  expect(backoff(2, 1)).toBe(2_000);
  expect(backoff(5_000, 1)).toBe(8_000);
});
