const count = new Intl.NumberFormat();
const dateTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
// English, as it stands inside English sentences.
const relative = new Intl.RelativeTimeFormat("en");

const minute = 60_000;
const day = 24 * 60 * minute;
const units = [
  ["year", 365 * day],
  ["month", 30 * day],
  ["day", day],
  ["hour", 60 * minute],
  ["minute", minute],
] as const;

export function formatCount(value: number): string {
  return count.format(value);
}

export function formatDateTime(instant: string): string {
  return dateTime.format(new Date(instant));
}

/** As a `datetime-local` field holds it: `2026-03-01T10:00`. */
export function localTime(instant: Date): string {
  return new Date(instant.getTime() - instant.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function formatRelative(instant: string, now: number): string {
  const distance = Date.parse(instant) - now;
  for (const [unit, length] of units) {
    if (Math.abs(distance) >= length) return relative.format(Math.round(distance / length), unit);
  }
  return "just now";
}

/** Removes `http://` or `https://` for display. Other schemes stay, because they show what the link does. */
export function displayUrl(url: string): string {
  return url.replace(/^https?:\/\//i, "").replace(/^([^/?#]+)\/$/, "$1");
}

/** "1 click" or "2 clicks". The noun's plural must end in a plain s. */
export function formatCountOf(value: number, noun: string): string {
  return `${formatCount(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function formatLinkCount(value: number): string {
  return formatCountOf(value, "link");
}

export function formatCapUse(used: number, cap: number): string {
  return `${formatCount(used)} of ${formatCount(cap)} used`;
}

/** Does for plain text what `<bdi>` does: a name's writing direction cannot reorder the sentence around it. */
export function isolate(name: string): string {
  return `\u2068${name}\u2069`;
}
