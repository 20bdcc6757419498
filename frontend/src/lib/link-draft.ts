// The link form's values, for a new link and for an existing one, and what they become in the API.

import type { LinkDetails } from "./api/link-details";
import { equal } from "./edits";
import { parseJson, pickValidFields } from "./parse-stored";
import { toDateTimeValue, toInstant } from "./time-fields";
import { parseUrlEntries, type UrlEntry } from "./url-entries";
import { withUtm } from "./utm";

/** The form as it was typed. Times are local, without an offset. */
export const emptyDraft = {
  /** For new links it may hold many URLs, each with a title. */
  url: "",
  domain: "",
  alias: "",
  title: "",
  tags: [] as string[],
  notes: "",
  startsAt: "",
  expiresAt: "",
  // For new links, these are added to every URL. An existing link has them in its URL.
  utm_source: "",
  utm_medium: "",
  utm_campaign: "",
  utm_term: "",
  utm_content: "",
  maxClicks: "",
  fallbackUrl: "",
  fallbackWhenBroken: false,
  neverFetch: false,
  /** Whether a password is required. Separate from `password`, which is never stored, so it survives a reload. */
  locked: false,
  password: "",
  forwardQuery: false,
  redirectStatus: 302,
  /** Only the form of an existing link shows it. */
  externalId: "",
  /** The code of the link that a new one duplicates, and its rules, variants and social card as JSON. */
  sourceCode: "",
  sourceCard: "",
  sourceRules: "",
  sourceVariants: "",
  /** The fields for which a new link does not take the workspace's default, even if they are empty. */
  overrides: [] as string[],
};

export type Draft = typeof emptyDraft;
export type DraftField = keyof Draft;
export type DraftErrors = Partial<Record<DraftField | "form", string>>;

/** The fields that can show an error. */
export const errorFields = [
  "url",
  "domain",
  "alias",
  "title",
  "tags",
  "notes",
  "startsAt",
  "expiresAt",
  "maxClicks",
  "fallbackUrl",
  "password",
  "redirectStatus",
  "externalId",
] as const;

type TextField = "url" | "title" | "tags" | "notes" | "fallbackUrl" | "externalId";
type FlagField = "hasPassword" | "forwardQuery" | "fallbackWhenBroken" | "neverFetch";
type OtherField = "startsAt" | "expiresAt" | "maxClicks" | "redirectStatus";

export function draftOf(link: Pick<LinkDetails, TextField | FlagField | OtherField>): Draft {
  return {
    ...emptyDraft,
    url: link.url,
    title: link.title ?? "",
    tags: link.tags,
    notes: link.notes ?? "",
    startsAt: toDateTimeValue(link.startsAt),
    expiresAt: toDateTimeValue(link.expiresAt),
    maxClicks: String(link.maxClicks ?? ""),
    fallbackUrl: link.fallbackUrl ?? "",
    fallbackWhenBroken: link.fallbackWhenBroken,
    neverFetch: link.neverFetch,
    locked: link.hasPassword,
    forwardQuery: link.forwardQuery,
    redirectStatus: link.redirectStatus,
    externalId: link.externalId ?? "",
  };
}

/** Keeps the valid fields of a stored draft, which another app version may have written. */
export function parseDraft(stored: unknown): Partial<Draft> {
  return pickValidFields(emptyDraft, stored);
}

/** Counts the fields that differ from those of an empty form. */
export function countFilled(draft: Draft, fields: readonly DraftField[]): number {
  return fields.filter((field) => String(draft[field]) !== String(emptyDraft[field])).length;
}

/** A workspace's defaults, as a draft holds them. */
export type DraftDefaults = Pick<Draft, "domain" | "forwardQuery">;

export const fieldsWithDefaults = ["domain", "forwardQuery"];

/** The defaults are never written into the draft, so that they can arrive or change while somebody types. */
export function withDefaults(draft: Draft, defaults: DraftDefaults = emptyDraft): Draft {
  const pick = <Field extends keyof DraftDefaults>(field: Field) =>
    draft.overrides.includes(field) ? draft[field] : draft[field] || defaults[field];
  return { ...draft, domain: pick("domain"), forwardQuery: pick("forwardQuery") };
}

export function changeDraft(draft: Draft, changes: Partial<Draft>): Draft {
  const overrides = fieldsWithDefaults.filter((field) => field in changes || draft.overrides.includes(field));
  return { ...draft, ...changes, overrides };
}

/** The text as one URL with its title. Text that reads as none or as several is left whole. */
export function singleEntry(text: string): UrlEntry {
  const [entry, another] = parseUrlEntries(text);
  return entry && !another ? entry : { url: text.trim(), title: "" };
}

/** Catches input that the server would misread. `saved` is absent for a new link. */
export function validateDraft(draft: Draft, saved?: Draft): DraftErrors | undefined {
  const hasMany = (field: "url" | "fallbackUrl") => parseUrlEntries(draft[field]).length > 1;
  const gotMany = (field: "url" | "fallbackUrl") => hasMany(field) && draft[field] !== saved?.[field];
  if (gotMany("url")) {
    if (saved) return { url: "This is more than one URL. A link has one destination." };
    if (draft.alias) return { alias: "An alias belongs to one link. Clear it, or leave one URL." };
    if (draft.title.trim()) return { title: "A title belongs to one link. Clear it, or leave one URL." };
  }
  if (gotMany("fallbackUrl")) return { fallbackUrl: "This is more than one URL. A link has one fallback." };

  const cap = draft.maxClicks.trim();
  if (cap && (!/^\d+$/.test(cap) || Number(cap) < 1 || Number(cap) >= 2 ** 31)) {
    return { maxClicks: "Enter a whole number from 1 to 2,147,483,647, or clear the field." };
  }
  if (draft.locked && !saved?.locked && !draft.password) {
    return { password: "Enter a password, or untick the box." };
  }
}

/** The settings as the API takes them. Null is an empty field. */
function toSettings(draft: Draft, entry: UrlEntry) {
  return {
    url: withUtm(entry.url, draft),
    title: draft.title.trim() || entry.title || null,
    tags: draft.tags,
    notes: draft.notes.trim() || null,
    startsAt: toInstant(draft.startsAt),
    expiresAt: toInstant(draft.expiresAt),
    maxClicks: draft.maxClicks.trim() ? Number(draft.maxClicks) : null,
    fallbackUrl: singleEntry(draft.fallbackUrl).url || null,
    fallbackWhenBroken: draft.fallbackWhenBroken,
    neverFetch: draft.neverFetch,
    forwardQuery: draft.forwardQuery,
    redirectStatus: draft.redirectStatus,
    externalId: draft.externalId.trim() || null,
  };
}

type Settings = ReturnType<typeof toSettings>;

function differences(from: Settings, to: Settings): Partial<Settings> {
  const before = new Map(Object.entries(from));
  return Object.fromEntries(Object.entries(to).filter(([name, value]) => !equal(value, before.get(name))));
}

/** Empty options are left out: reuse compares only the fields that are given. */
export function toCreateInput(draft: Draft, entry = singleEntry(draft.url)) {
  const settings = toSettings(draft, entry);
  return {
    ...differences(toSettings(emptyDraft, { url: "", title: "" }), settings),
    url: settings.url,
    domain: draft.domain || undefined,
    alias: draft.alias || undefined,
    password: draft.password || undefined,
    rules: draft.sourceRules ? (parseJson(draft.sourceRules) as LinkDetails["rules"]) : undefined,
    socialCard: draft.sourceCard ? (parseJson(draft.sourceCard) as LinkDetails["socialCard"]) : undefined,
    variants: draft.sourceVariants ? (parseJson(draft.sourceVariants) as LinkDetails["variants"]) : undefined,
    // Otherwise the link that is being duplicated would be returned.
    reuse: draft.sourceCode ? false : undefined,
  };
}

/** Only the changed fields, so that saving does not undo edits made elsewhere. Null clears a field. */
export function toUpdateInput(saved: Draft, draft: Draft) {
  const savedEntry = { url: saved.url, title: "" };
  const entry = draft.url === saved.url ? savedEntry : singleEntry(draft.url);
  return {
    ...differences(toSettings(saved, savedEntry), toSettings(draft, entry)),
    ...(saved.locked && !draft.locked && { password: null }),
    ...(draft.password !== "" && { password: draft.password }),
  };
}
