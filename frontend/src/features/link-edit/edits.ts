import type { LinkDetails } from "@/lib/api/link-details";
import { localTime } from "@/lib/format";

export const editFields = ["url", "title", "tags", "expiresAt", "redirectStatus"] as const;

/** The form as it is shown. `expiresAt` is local time without an offset. */
export type Values = {
  url: string;
  title: string;
  tags: string[];
  expiresAt: string;
  redirectStatus: number;
};

export function savedValues(link: Pick<LinkDetails, keyof Values>): Values {
  return {
    url: link.url,
    title: link.title ?? "",
    tags: link.tags,
    expiresAt: link.expiresAt ? localTime(new Date(link.expiresAt)) : "",
    redirectStatus: link.redirectStatus,
  };
}

/** Keeps whatever is usable of stored edits, which another version may have written. */
export function parseEdits(json: string | null): Partial<Values> {
  try {
    const { url, title, tags, expiresAt, redirectStatus }: Record<string, unknown> = JSON.parse(json ?? "{}");
    return {
      ...(typeof url === "string" && { url }),
      ...(typeof title === "string" && { title }),
      ...(Array.isArray(tags) && { tags: tags.filter((tag) => typeof tag === "string") }),
      ...(typeof expiresAt === "string" && { expiresAt }),
      ...(typeof redirectStatus === "number" && { redirectStatus }),
    };
  } catch {
    return {};
  }
}

/** Only what differs, so that saving does not undo what was changed elsewhere. Null clears a field. */
export function changes(saved: Values, { url, title, tags, expiresAt, redirectStatus }: Values) {
  const sameTags = tags.length === saved.tags.length && tags.every((tag) => saved.tags.includes(tag));
  return {
    ...(url !== saved.url && { url }),
    ...(title !== saved.title && { title: title.trim() || null }),
    ...(!sameTags && { tags }),
    ...(expiresAt !== saved.expiresAt && { expiresAt: expiresAt ? new Date(expiresAt).toISOString() : null }),
    ...(redirectStatus !== saved.redirectStatus && { redirectStatus }),
  };
}
