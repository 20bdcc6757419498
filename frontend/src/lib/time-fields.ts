import { localTime } from "./format";

export const browserZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
export const zoneHint = `In your time zone, ${browserZone.replaceAll("_", " ")}.`;

/** Without a limit the year takes six digits, which RFC 3339 cannot hold. */
export const dateTimeInput = { type: "datetime-local", max: "9999-12-30T23:59" } as const;

export function toDateTimeValue(instant: string | null): string {
  return instant ? localTime(new Date(instant)) : "";
}

export function toInstant(field: string): string | null {
  const date = new Date(field);
  return Number.isNaN(date.getTime()) ? null : date.toISOString();
}

/** False for an empty field. */
export function isPast(field: string): boolean {
  return new Date(field).getTime() <= Date.now();
}

/** Returns an error for a partly typed date or time. Its value reads as empty, which would mean "no limit". */
export function validateDateInputs(form: HTMLFormElement): Record<string, string> | undefined {
  const input = form.querySelector<HTMLInputElement>("input:is([type=datetime-local], [type=time]):invalid");
  if (!input) return undefined;
  const whole = input.type === "time" ? "a whole time" : "both a date and a time";
  return { [input.name]: `Enter ${whole}, or clear the field.` };
}
