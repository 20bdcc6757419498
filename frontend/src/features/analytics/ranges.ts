import { formatCount } from "@/lib/format";
import { type AnalyticsSearch, defaultRange, type RangeId } from "./analytics-search";
import { checkDates, countDays, type Dates, dayOf, formatDates, startOf, untilToday } from "./dates";

type Interval = "HOUR" | "DAY" | "WEEK" | "MONTH";

export type Range = RangeId | Dates;

/** The ranges that end now. */
export const rollingRanges = {
  "24h": { label: "24 hours", interval: "HOUR", buckets: 24 },
  "7d": { label: "7 days", interval: "DAY", buckets: 7 },
  "30d": { label: "30 days", interval: "DAY", buckets: 30 },
  "90d": { label: "90 days", interval: "DAY", buckets: 90 },
  "12m": { label: "12 months", interval: "MONTH", buckets: 12 },
} as const;

export const calendarRanges = { "last-week": "Last week", "last-month": "Last month" } as const;

type Span = { from: string; to: string };

/** What a range means at one moment. */
export type Period = {
  interval: Interval;
  current: Span;
  before: Span;
  /** Completes "No clicks in …", such as "the last 7 days". */
  name: string;
  /** Completes "12 in … before", such as "the 7 days". */
  lengthName: string;
  /** Whether its last bucket is still filling. */
  running: boolean;
};

const hour = 3_600_000;
export const quarterHour = hour / 4;

/** The range in a URL. Dates that cannot be used give the default range, and say why. */
export function rangeIn(search: AnalyticsSearch, now: Date): { range: Range; problem?: string } {
  if (!search.from && !search.to) return { range: search.range ?? defaultRange };
  const dates = { from: search.from ?? "", to: search.to ?? "" };
  const problems = checkDates(dates, now);
  return problems ? { range: defaultRange, problem: problems.from ?? problems.to } : { range: dates };
}

export function searchFor(range: Range): AnalyticsSearch {
  if (typeof range !== "string") return { range: undefined, ...range };
  return { range: range === defaultRange ? undefined : range, from: undefined, to: undefined };
}

/**
 * The period and the one before, in local time. If the period is still running, the one before is cut at the same
 * point. Otherwise every morning would look like a decline.
 */
export function periodOf(range: Range, now: Date): Period {
  if (typeof range !== "string") return datesPeriod(untilToday(range, now), now);
  if (range === "last-week") {
    const sinceMonday = (now.getDay() + 6) % 7;
    const day = (offset: number) => dayOf(startOf(dayOf(now), offset - sinceMonday));
    return { ...datesPeriod({ from: day(-7), to: day(-1) }, now), lengthName: "the week" };
  }
  if (range === "last-month") {
    const date = (monthsAgo: number, day = 1) => new Date(now.getFullYear(), now.getMonth() - monthsAgo, day);
    const month = datesPeriod({ from: dayOf(date(1)), to: dayOf(date(0, 0)) }, now);
    return { ...month, before: span(date(2), date(1)), lengthName: "the month" };
  }
  const { label, interval, buckets } = rollingRanges[range];
  const last = bucketStart(now, interval);
  const start = move(last, interval, 1 - buckets);
  // A year before 29 February is 1 March, which is in the period itself.
  const samePoint = Math.min(nextQuarterHour(move(now, interval, -buckets)).getTime(), start.getTime());
  return {
    interval,
    current: span(start, move(last, interval, 1)),
    before: span(move(last, interval, 1 - 2 * buckets), new Date(samePoint)),
    name: `the last ${label}`,
    lengthName: `the ${label}`,
    running: true,
  };
}

/** The first and last day that a period touches. */
export function datesOf({ current }: Period, now: Date): Dates {
  return untilToday(
    { from: dayOf(new Date(current.from)), to: dayOf(new Date(Date.parse(current.to) - 1)) },
    now,
  );
}

function datesPeriod(dates: Dates, now: Date): Period {
  const days = countDays(dates);
  const interval = intervalFor(days);
  const running = dates.to === dayOf(now);
  const start = startOf(dates.from);
  const end =
    running && interval === "HOUR" ? move(bucketStart(now, "HOUR"), "HOUR", 1) : startOf(dates.to, 1);
  return {
    interval,
    current: span(start, end),
    before: span(startOf(dates.from, -days), running ? nextQuarterHour(move(now, "DAY", -days)) : start),
    name: formatDates(dates),
    lengthName: days === 1 ? "the day" : `the ${formatCount(days)} days`,
    running,
  };
}

/** Gives at most about 120 bars, which a phone can still show. */
function intervalFor(days: number): Interval {
  if (days <= 2) return "HOUR";
  if (days <= 120) return "DAY";
  return days <= 731 ? "WEEK" : "MONTH";
}

function span(from: Date, to: Date): Span {
  return { from: from.toISOString(), to: to.toISOString() };
}

function nextQuarterHour(date: Date): Date {
  return new Date(Math.ceil((date.getTime() + 1) / quarterHour) * quarterHour);
}

function bucketStart(date: Date, interval: Exclude<Interval, "WEEK">): Date {
  if (interval === "HOUR") {
    // Subtract, because `setMinutes` picks the wrong hour when the clocks go back and an hour repeats.
    const past = date.getMinutes() * 60_000 + date.getSeconds() * 1_000 + date.getMilliseconds();
    return new Date(date.getTime() - past);
  }
  return new Date(date.getFullYear(), date.getMonth(), interval === "DAY" ? date.getDate() : 1);
}

function move(date: Date, interval: Exclude<Interval, "WEEK">, count: number): Date {
  if (interval === "HOUR") return new Date(date.getTime() + count * hour);
  const moved = new Date(date);
  if (interval === "DAY") moved.setDate(date.getDate() + count);
  else moved.setMonth(date.getMonth() + count);
  return moved;
}
