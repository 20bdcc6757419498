import { type AccessSettings, accessFields, emptyAccess, toCap } from "@/lib/access-settings";
import { parseJson, pickValidFields } from "@/lib/parse-stored";
import { toInstant } from "@/lib/time-fields";
import { type utmFields, withUtm } from "./utm";

export const optionFields = ["domain", "alias", "title", "tags", "expiresAt"] as const;
export const draftFields = ["url", ...optionFields, ...accessFields] as const;

/** The fields for which the server can return an error. */
export type DraftField = (typeof draftFields)[number];
export type DraftText = "url" | "domain" | "alias" | "title" | "expiresAt" | (typeof utmFields)[number];

/** The form as it was typed. `url` may hold many lines, and `expiresAt` is local time without an offset. */
export type Draft = Record<DraftText, string> & AccessSettings & { tags: string[] };

export const emptyDraft: Draft = {
  ...emptyAccess,
  url: "",
  domain: "",
  alias: "",
  title: "",
  tags: [],
  expiresAt: "",
  utm_source: "",
  utm_medium: "",
  utm_campaign: "",
  utm_term: "",
  utm_content: "",
};

export function countFilled(draft: Draft, fields: readonly (DraftText | "tags")[]): number {
  return fields.filter((field) => draft[field].length > 0).length;
}

export function urlLines(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
}

/** Empty options are left out: reuse compares only the fields that are given. */
export function toInput(draft: Draft) {
  return {
    url: withUtm(draft.url.trim(), draft),
    domain: draft.domain || undefined,
    alias: draft.alias || undefined,
    title: draft.title.trim() || undefined,
    tags: draft.tags.length > 0 ? draft.tags : undefined,
    expiresAt: toInstant(draft.expiresAt) ?? undefined,
    startsAt: toInstant(draft.startsAt) ?? undefined,
    fallbackUrl: draft.fallbackUrl.trim() || undefined,
    maxClicks: toCap(draft.maxClicks) ?? undefined,
    password: draft.password || undefined,
    forwardQuery: draft.forwardQuery || undefined,
  };
}

/** An alias and a title belong to one link; the other options go to every line. */
export function lineToInput(draft: Draft, url: string) {
  return toInput({ ...draft, url, alias: "", title: "" });
}

/** Restores the valid fields of a stored draft, which another app version may have written. */
export function parseDraft(json: string | null): Draft {
  return { ...emptyDraft, ...pickValidFields(emptyDraft, parseJson(json)) };
}
