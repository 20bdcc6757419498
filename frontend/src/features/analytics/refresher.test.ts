import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createRefresher } from "./refresher";

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

function watch(duration: number) {
  const starts: number[] = [];
  const refresher = createRefresher(async () => {
    starts.push(Date.now());
    if (duration > 0) await new Promise((resolve) => setTimeout(resolve, duration));
  });
  return { starts, ...refresher };
}

test("one change is loaded at once, and again until analytics must have caught up", async () => {
  const { starts, refresh } = watch(0);
  refresh();
  await vi.runAllTimersAsync();
  expect(starts).toEqual([0, 1_500, 10_000, 65_000]);
});

test("a stream of changes never overlaps slow loads, and leaves the server a rest", async () => {
  const { starts, refresh } = watch(2_000);
  for (let count = 0; count < 130; count++) {
    refresh();
    await vi.advanceTimersByTimeAsync(100);
  }
  expect(starts).toEqual([0, 6_000, 12_000]);
});

test("nothing runs after stop", async () => {
  const { starts, refresh, stop } = watch(0);
  refresh();
  refresh();
  stop();
  await vi.runAllTimersAsync();
  expect(starts).toEqual([0]);
});
