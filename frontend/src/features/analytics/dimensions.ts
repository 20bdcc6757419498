import { countryName } from "@/lib/display-names";
import type { FilterName } from "./analytics-search";
import type { Share } from "./report";

export type DimensionName = FilterName | "bot";

/** `none` is the label for clicks that have no value. */
export const dimensions = {
  link: { by: "LINK", one: "Link", many: "Links", none: "Unknown" },
  code: { by: "CODE", one: "Code", many: "Codes", none: "Unknown" },
  channel: { by: "CHANNEL", one: "Channel", many: "Channels", none: "No channel" },
  site: { by: "SITE", one: "Site", many: "Sites", none: "Direct" },
  referrer: { by: "REFERRER", one: "Referrer", many: "Referrers", none: "Direct" },
  country: { by: "COUNTRY", one: "Country", many: "Countries", none: "Unknown" },
  device: { by: "DEVICE", one: "Device", many: "Devices", none: "Unknown" },
  browser: { by: "BROWSER", one: "Browser", many: "Browsers", none: "Unknown" },
  os: { by: "OS", one: "System", many: "Systems", none: "Unknown" },
  variant: { by: "VARIANT", one: "Variant", many: "Variants", none: "No variant" },
  rule: { by: "RULE", one: "Rule", many: "Rules", none: "No rule" },
  bot: { by: "BOT", one: "Bot", many: "Bots and previews", none: "Unknown" },
} as const satisfies Record<DimensionName, object>;

export function shareLabel(
  name: DimensionName,
  { value, label, other }: Pick<Share, "value" | "label" | "other">,
): string {
  if (other) return "All others";
  if (value === null) return dimensions[name].none;
  return name === "country" && /^[A-Z]{2}$/.test(value) ? countryName(value) : label;
}
