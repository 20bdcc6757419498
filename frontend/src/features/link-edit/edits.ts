import type { LinkDetails } from "@/lib/api/link-details";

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

function localTime(instant: Date): string {
  return new Date(instant.getTime() - instant.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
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
