import type { RangeId } from "./analytics-search";

export type Interval = "HOUR" | "DAY" | "MONTH";

type Range = { label: string; short: string; interval: Interval; buckets: number };

export const ranges: Record<RangeId, Range> = {
  "24h": { label: "24 hours", short: "24h", interval: "HOUR", buckets: 24 },
  "7d": { label: "7 days", short: "7d", interval: "DAY", buckets: 7 },
  "30d": { label: "30 days", short: "30d", interval: "DAY", buckets: 30 },
  "90d": { label: "90 days", short: "90d", interval: "DAY", buckets: 90 },
  "12m": { label: "12 months", short: "12m", interval: "MONTH", buckets: 12 },
};

const hour = 3_600_000;
export const quarterHour = hour / 4;

/**
 * The current and the previous period, as whole buckets in local time. The current period's last bucket is
 * incomplete, so the previous period is cut at the same point. Otherwise every morning would look like a decline.
 */
export function periods(id: RangeId, now: Date) {
  const { interval, buckets } = ranges[id];
  const last = bucketStart(now, interval);
  const sameMoment = Math.ceil((move(now, interval, -buckets).getTime() + 1) / quarterHour) * quarterHour;
  return {
    current: {
      from: move(last, interval, 1 - buckets).toISOString(),
      to: move(last, interval, 1).toISOString(),
    },
    before: {
      from: move(last, interval, 1 - 2 * buckets).toISOString(),
      to: new Date(sameMoment).toISOString(),
    },
  };
}

function bucketStart(date: Date, interval: Interval): Date {
  if (interval === "HOUR") {
    // Subtract, because `setMinutes` picks the wrong hour when the clocks go back and an hour repeats.
    const past = date.getMinutes() * 60_000 + date.getSeconds() * 1_000 + date.getMilliseconds();
    return new Date(date.getTime() - past);
  }
  return new Date(date.getFullYear(), date.getMonth(), interval === "DAY" ? date.getDate() : 1);
}

function move(date: Date, interval: Interval, count: number): Date {
  if (interval === "HOUR") return new Date(date.getTime() + count * hour);
  const moved = new Date(date);
  if (interval === "DAY") moved.setDate(date.getDate() + count);
  else moved.setMonth(date.getMonth() + count);
  return moved;
}
