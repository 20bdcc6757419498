import { type AccessSettings, accessFields, emptyAccess, toCap } from "@/lib/access-settings";
import type { LinkDetails } from "@/lib/api/link-details";
import { parseJson, pickValidFields } from "@/lib/parse-stored";
import { toDateTimeValue, toInstant } from "@/lib/time-fields";

export const editFields = ["url", "title", "tags", "expiresAt", "redirectStatus", ...accessFields] as const;

/** The form as it is shown. `expiresAt` is local time without an offset. */
export type Values = AccessSettings & {
  url: string;
  title: string;
  tags: string[];
  expiresAt: string;
  redirectStatus: number;
};

const blank: Values = { ...emptyAccess, url: "", title: "", tags: [], expiresAt: "", redirectStatus: 302 };

type Saved = Pick<LinkDetails, Exclude<keyof Values, "locked" | "password"> | "hasPassword">;

export function savedValues(link: Saved): Values {
  return {
    url: link.url,
    title: link.title ?? "",
    tags: link.tags,
    expiresAt: toDateTimeValue(link.expiresAt),
    startsAt: toDateTimeValue(link.startsAt),
    fallbackUrl: link.fallbackUrl ?? "",
    maxClicks: String(link.maxClicks ?? ""),
    locked: link.hasPassword,
    password: "",
    forwardQuery: link.forwardQuery,
    redirectStatus: link.redirectStatus,
  };
}

/** Restores the valid fields of stored edits, which another app version may have written. */
export function parseEdits(json: string | null): Partial<Values> {
  return pickValidFields(blank, parseJson(json));
}

/** Returns only the changed fields, so saving does not undo edits made elsewhere. Null clears a field. */
export function changes(saved: Values, values: Values) {
  const { url, title, tags, expiresAt, redirectStatus } = values;
  const { startsAt, fallbackUrl, maxClicks, locked, password, forwardQuery } = values;
  const sameTags = tags.length === saved.tags.length && tags.every((tag) => saved.tags.includes(tag));
  return {
    ...(url !== saved.url && { url }),
    ...(title !== saved.title && { title: title.trim() || null }),
    ...(!sameTags && { tags }),
    ...(expiresAt !== saved.expiresAt && { expiresAt: toInstant(expiresAt) }),
    ...(startsAt !== saved.startsAt && { startsAt: toInstant(startsAt) }),
    ...(fallbackUrl !== saved.fallbackUrl && { fallbackUrl: fallbackUrl.trim() || null }),
    ...(maxClicks !== saved.maxClicks && { maxClicks: toCap(maxClicks) }),
    ...(locked ? password !== "" && { password } : saved.locked && { password: null }),
    ...(forwardQuery !== saved.forwardQuery && { forwardQuery }),
    ...(redirectStatus !== saved.redirectStatus && { redirectStatus }),
  };
}
