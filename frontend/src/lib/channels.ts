import { csvLine, escapeFormula } from "./csv";

export const utmLabels = {
  source: "Source",
  medium: "Medium",
  campaign: "Campaign",
  term: "Term",
  content: "Content",
} as const;

export type UtmKey = keyof typeof utmLabels;
export type UtmValues = Record<UtmKey, string>;

export const utmKeys: readonly UtmKey[] = ["source", "medium", "campaign", "term", "content"];

/** A channel as a form holds it. An empty code is one to keep or generate. */
export type ChannelDraft = { name: string; code: string; utm: UtmValues };

export function toUtmValues(utm: Partial<Record<UtmKey, string | null>>): UtmValues {
  return {
    source: utm.source ?? "",
    medium: utm.medium ?? "",
    campaign: utm.campaign ?? "",
    term: utm.term ?? "",
    content: utm.content ?? "",
  };
}

const networks = "linkedin x bluesky mastodon instagram facebook threads youtube reddit tiktok".split(" ");

const mediums = new Map([
  ["newsletter", "email"],
  ...networks.map((name) => [name, "social"] as const),
  ["poster", "print"],
  ["flyer", "print"],
  ["podcast", "audio"],
]);

export const commonChannels = [...mediums.keys()];

/** Suggests values from a name. In "poster station", the word after the common channel becomes `utm_content`. */
export function suggestChannel(name: string): ChannelDraft {
  const [first = "", ...rest] = name.split(/[\s_-]+/);
  const medium = mediums.get(first);
  const utm = medium ? { source: first, medium, content: rest.join("-") } : { source: name };
  return { name, code: "", utm: toUtmValues(utm) };
}

/** The distinct names in a text with commas, also Chinese or Japanese ones, as the server will store them. */
export function parseChannelNames(typed: string): string[] {
  return [...new Set(typed.split(/[,，、]/).map((name) => name.trim().toLowerCase()))].filter(Boolean);
}

/** A line for each channel with a tab before its address, which a spreadsheet takes as two columns. */
export function channelsAsText(channels: readonly { name: string; code: { shortUrl: string } }[]): string {
  return channels.map(({ name, code }) => csvLine([escapeFormula(name), code.shortUrl], "\t")).join("");
}
