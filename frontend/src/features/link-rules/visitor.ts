import { formatDateTime } from "@/lib/format";
import { countryName, languageName } from "@/lib/display-names";
import { toInstant } from "@/lib/time-fields";

export const gadgets = [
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
].map((gadget) => ({ ...gadget, value: gadget.label }));

/** An imagined visitor, as the try-out's fields hold them. `gadget` is a label. */
export type Visitor = { gadget: string; country: string; language: string; at: string };

export function toVisitorInput({ gadget, country, language, at }: Visitor) {
  const { device, system } = gadgets.find(({ value }) => value === gadget) ?? {};
  return { device, system, country: country || null, language: language.trim() || null, at: toInstant(at) };
}

/** The subject of a sentence: "An iPhone in Germany". */
export function describeVisitor({ gadget, country, language, at }: Visitor): string {
  const instant = toInstant(at);
  const parts = [
    gadget,
    language.trim() && `set to ${languageName(language.trim())}`,
    country && `in ${countryName(country)}`,
    instant && `on ${formatDateTime(instant)}`,
  ];
  return parts.filter(Boolean).join(" ");
}
