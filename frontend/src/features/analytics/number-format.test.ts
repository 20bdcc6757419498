import { expect, test } from "vitest";
import { formatPercent, gridLines } from "./number-format";

test.each([
  [0, [2, 1, 0]],
  [3, [3, 2, 1, 0]],
  [5, [6, 4, 2, 0]],
  [1_234, [1_500, 1_000, 500, 0]],
  [4_000, [4_000, 3_000, 2_000, 1_000, 0]],
])("the grid for %i is round and whole", (largest, lines) => {
  expect(gridLines(largest)).toEqual(lines);
});

test("a small share is not shown as none", () => {
  expect(formatPercent(1, 1_000)).toMatch(/^<1/);
  expect(formatPercent(0, 0)).toMatch(/^0/);
});
