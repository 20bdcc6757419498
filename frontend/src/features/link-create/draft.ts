import { utmFields, withUtm } from "./utm";

export const optionFields = ["alias", "title", "tags", "expiresAt"] as const;
export const draftFields = ["url", ...optionFields] as const;
const textFields = ["url", "alias", "title", "expiresAt", ...utmFields] as const;

/** The fields that the server can find fault with. */
export type DraftField = (typeof draftFields)[number];
export type DraftText = (typeof textFields)[number];

/** The form as it was typed. `url` may hold many lines, and `expiresAt` is local time without an offset. */
export type Draft = Record<DraftText, string> & { tags: string[] };

export const emptyDraft: Draft = {
  url: "",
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

export function countFilled(draft: Draft, fields: readonly (keyof Draft)[]): number {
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
    alias: draft.alias || undefined,
    title: draft.title.trim() || undefined,
    tags: draft.tags.length > 0 ? draft.tags : undefined,
    expiresAt: draft.expiresAt ? new Date(draft.expiresAt).toISOString() : undefined,
  };
}

/** An alias and a title belong to one link; the other options go to every line. */
export function lineToInput(draft: Draft, url: string) {
  return toInput({ ...draft, url, alias: "", title: "" });
}

/** Keeps whatever is usable of a stored draft, which another version may have written. */
export function parseDraft(json: string | null): Draft {
  const draft = { ...emptyDraft };
  try {
    const stored: Record<string, unknown> = JSON.parse(json ?? "{}");
    for (const field of textFields) {
      const value = stored[field];
      if (typeof value === "string") draft[field] = value;
    }
    if (Array.isArray(stored.tags)) draft.tags = stored.tags.filter((tag) => typeof tag === "string");
    return draft;
  } catch {
    return emptyDraft;
  }
}
