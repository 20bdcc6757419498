import { countryName } from "@/lib/display-names";

export const devices = ["Desktop", "Mobile", "Tablet", "TV"];

export const systems = [
  "iOS",
  "Android",
  "Windows",
  "macOS",
  "Linux",
  "ChromeOS",
  "HarmonyOS",
  "KaiOS",
  "Tizen",
  "webOS",
  "BSD",
];

export const weekdays = [
  "MONDAY",
  "TUESDAY",
  "WEDNESDAY",
  "THURSDAY",
  "FRIDAY",
  "SATURDAY",
  "SUNDAY",
] as const;

const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** Regions that `Intl` can name, but that no visitor is located in. */
const nonCountryRegions = new Set("AC CP CQ DG EA EU EZ IC QO TA UN XA XB ZZ".split(" "));

/** `Intl` cannot list regions, so try every pair of letters. Obsolete codes resolve to another and are dropped. */
export const countries = letters
  .flatMap((first) => letters.map((second) => first + second))
  .filter((code) => !nonCountryRegions.has(code) && new Intl.Locale(`und-${code}`).region === code)
  .map((value) => ({ value, label: countryName(value) }))
  .filter(({ value, label }) => value !== label)
  .sort((a, b) => a.label.localeCompare(b.label, "en"));

/** Browsers list one name of each zone, and a saved rule may use another. */
export function zonesWith(current: string) {
  const zones = new Set(["UTC", current, ...Intl.supportedValuesOf("timeZone")]);
  return [...zones].sort().map((value) => ({ value, label: value.replaceAll("_", " ") }));
}
