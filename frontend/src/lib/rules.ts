import { countryName, languageName } from "./display-names";
import { formatDateTime } from "./format";
import { parseJson, pickValidFields } from "./parse-stored";

/** A rule with every field present. An empty one is no condition. */
export const blankRule = {
  url: "",
  devices: [] as string[],
  systems: [] as string[],
  languages: [] as string[],
  countries: [] as string[],
  from: "",
  until: "",
  weekdays: [] as string[],
  dailyFrom: "",
  dailyUntil: "",
  timeZone: "",
};

const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

export function dayName(weekday: string): string {
  return weekday.charAt(0) + weekday.slice(1).toLowerCase();
}

function describeRule(rule: typeof blankRule): string {
  const { devices, systems, languages, countries, from, until, weekdays, dailyFrom, dailyUntil } = rule;
  const week = [
    weekdays.length > 0 && `on ${either.format(weekdays.map(dayName))}`,
    (dailyFrom || dailyUntil) && `${dailyFrom || "00:00"}–${dailyUntil || "24:00"}`,
  ].filter(Boolean);
  const conditions = [
    either.format(devices),
    either.format(systems),
    either.format(languages.map(languageName)),
    countries.length > 0 && `in ${either.format(countries.map(countryName))}`,
    from && `from ${formatDateTime(from)}`,
    until && `until ${formatDateTime(until)}`,
    week.length > 0 && `${week.join(" ")} (${rule.timeZone || "UTC"})`,
  ];
  return `${conditions.filter(Boolean).join(" · ")} → ${rule.url}`;
}

/** Describes the JSON rules of a history event, one a line. Lines that `unless` also has are left out. */
export function describeRules(json: string, unless: string | null = null): string {
  const shared = unless ? linesOf(unless) : [];
  return linesOf(json)
    .filter((line) => !shared.includes(line))
    .join("\n");
}

function linesOf(json: string): string[] {
  const rules = parseJson(json);
  if (!Array.isArray(rules)) return [json];
  return rules.map(
    (rule, index) => `${index + 1}. ${describeRule({ ...blankRule, ...pickValidFields(blankRule, rule) })}`,
  );
}
