import { localTime } from "@/lib/format";

/** The first and last day of a range, as date fields hold them: `2026-03-01`. */
export type Dates = { from: string; to: string };

const earliest = "2000-01-01";
/** Ten years, and within the API's limit whatever the clocks do. */
const maxDays = 3_660;
export const dayLength = 86_400_000;

const dateRange = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export const dayOf = (instant: Date) => localTime(instant).slice(0, 10);

/** When a local day begins, or one some days after it. Where the clocks skip midnight, that is 01:00. */
export function startOf(day: string, daysLater = 0): Date {
  const date = new Date(day);
  return new Date(date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate() + daysLater);
}

export const countDays = ({ from, to }: Dates) => (Date.parse(to) - Date.parse(from)) / dayLength + 1;

export const formatDates = ({ from, to }: Dates) => dateRange.formatRange(startOf(from), startOf(to));

/** False for 30 February too, which `Date` would read as a day in March. */
function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && Boolean(new Date(text).toJSON()?.startsWith(text));
}

/** Says what is wrong with a range, if anything. A last day in the future is allowed: the range then grows. */
export function checkDates({ from, to }: Dates, now: Date): Partial<Dates> | undefined {
  if (!isDay(from)) return { from: "The first day needs a day, a month and a year that exist." };
  if (!isDay(to)) return { to: "The last day needs a day, a month and a year that exist." };
  if (from < earliest) return { from: "The first day must be in 2000 or later." };
  if (from > dayOf(now)) return { from: "The first day is in the future." };
  if (to < from) return { to: "The last day is before the first." };
  if (countDays(untilToday({ from, to }, now)) > maxDays)
    return { from: "A range can have at most ten years." };
  return undefined;
}

export function untilToday({ from, to }: Dates, now: Date): Dates {
  return { from, to: to > dayOf(now) ? dayOf(now) : to };
}
