import { formatCountOf } from "@/lib/format";
import { dayLength } from "./dates";
import type { Period } from "./ranges";
import type { Metric } from "./report";

const percent = new Intl.NumberFormat(undefined, { style: "percent" });
const compact = new Intl.NumberFormat(undefined, { notation: "compact", maximumFractionDigits: 1 });
const dates = (options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(undefined, options);

const bucketFormats = {
  HOUR: {
    axis: dates({ hour: "numeric" }),
    full: dates({ weekday: "short", hour: "numeric", minute: "2-digit" }),
  },
  DAY: {
    axis: dates({ month: "short", day: "numeric" }),
    full: dates({ weekday: "short", month: "short", day: "numeric" }),
  },
  MONTH: { axis: dates({ month: "short" }), full: dates({ month: "long", year: "numeric" }) },
};

const withYear = dates({ dateStyle: "medium" });
const monthAndYear = dates({ month: "short", year: "numeric" });
const dayAndHour = dates({ dateStyle: "medium", timeStyle: "short" });

/** The axis of a long period names years. A week is named by its days that lie in the period. */
export function formatBucket(
  start: string,
  { interval, current, running }: Period,
  length: "axis" | "full" = "full",
): string {
  const [from, to] = [Date.parse(current.from), Date.parse(current.to)];
  const date = new Date(Math.max(from, Date.parse(start)));
  if (length === "axis" && to - from > 367 * dayLength) return monthAndYear.format(date);
  if (interval === "WEEK") {
    if (length === "axis") return bucketFormats.DAY.axis.format(date);
    // Noon, which is on Sunday whatever the clocks do in the week.
    return withYear.formatRange(date, Math.min(to - 1, Date.parse(start) + 6.5 * dayLength));
  }
  if (length === "full" && interval === "HOUR" && !running) return dayAndHour.format(date);
  return bucketFormats[interval][length].format(date);
}

export function formatCompact(value: number): string {
  return compact.format(value);
}

export function formatClicks(count: number, metric: Metric = "clicks"): string {
  return formatCountOf(count, metric === "clicks" ? "click" : "bot visit");
}

/** A small share above zero shows as "<1%", never as "0%". */
export function formatPercent(part: number, whole: number): string {
  const ratio = whole > 0 ? part / whole : 0;
  return ratio > 0 && ratio < 0.005 ? `<${percent.format(0.01)}` : percent.format(ratio);
}

/** Grid line values from the top down. They are round integers, and the first is at least `largest`. */
export function gridLines(largest: number): number[] {
  const least = Math.max(1, largest / 4);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const steps = Math.max(2, Math.ceil(largest / step));
  return Array.from({ length: steps + 1 }, (_, index) => (steps - index) * step);
}
