import { countryName, languageName } from "@/lib/display-names";
import { formatDateTime } from "@/lib/format";
import { toInstant } from "@/lib/time-fields";

export const devicePresets = [
  { label: "An iPhone", device: "Mobile", system: "iOS" },
  { label: "An iPad", device: "Tablet", system: "iOS" },
  { label: "An Android phone", device: "Mobile", system: "Android" },
  { label: "An Android tablet", device: "Tablet", system: "Android" },
  { label: "A Windows PC", device: "Desktop", system: "Windows" },
  { label: "A Mac", device: "Desktop", system: "macOS" },
  { label: "A Linux PC", device: "Desktop", system: "Linux" },
  { label: "A Chromebook", device: "Desktop", system: "ChromeOS" },
  { label: "A BSD PC", device: "Desktop", system: "BSD" },
  { label: "A HarmonyOS phone", device: "Mobile", system: "HarmonyOS" },
  { label: "A KaiOS phone", device: "Mobile", system: "KaiOS" },
  { label: "An Android TV", device: "TV", system: "Android" },
  { label: "A Tizen TV", device: "TV", system: "Tizen" },
  { label: "A webOS TV", device: "TV", system: "webOS" },
  { label: "An unknown device", device: null, system: null },
].map((preset) => ({ ...preset, value: preset.label }));

/** The rule tester's form state. `preset` is a label from `devicePresets`. */
export type Visitor = { preset: string; country: string; language: string; at: string };

export function toVisitorInput({ preset, country, language, at }: Visitor) {
  const { device, system } = devicePresets.find(({ value }) => value === preset) ?? {};
  return { device, system, country: country || null, language: language.trim() || null, at: toInstant(at) };
}

/** The subject of a sentence: "An iPhone in Germany". */
export function describeVisitor({ preset, country, language, at }: Visitor): string {
  const instant = toInstant(at);
  const parts = [
    preset,
    language.trim() && `set to ${languageName(language.trim())}`,
    country && `in ${countryName(country)}`,
    instant && `on ${formatDateTime(instant)}`,
  ];
  return parts.filter(Boolean).join(" ");
}
