export const optionFields = ["alias", "title", "expiresAt"] as const;
export const draftFields = ["url", ...optionFields] as const;

export type DraftField = (typeof draftFields)[number];

/** The form as it was typed. `expiresAt` is local time without an offset. */
export type Draft = Record<DraftField, string>;

export const emptyDraft: Draft = { url: "", alias: "", title: "", expiresAt: "" };

export function countOptions(draft: Draft): number {
  return optionFields.filter((field) => draft[field] !== "").length;
}

/** Empty options are left out: reuse compares only the fields that are given. */
export function toInput(draft: Draft) {
  return {
    url: draft.url,
    alias: draft.alias || undefined,
    title: draft.title.trim() || undefined,
    expiresAt: draft.expiresAt ? new Date(draft.expiresAt).toISOString() : undefined,
  };
}

/** Keeps whatever is usable of a stored draft, which another version may have written. */
export function parseDraft(json: string | null): Draft {
  const draft = { ...emptyDraft };
  try {
    const stored: Record<string, unknown> = JSON.parse(json ?? "{}");
    for (const field of draftFields) {
      const value = stored[field];
      if (typeof value === "string") draft[field] = value;
    }
    return draft;
  } catch {
    return emptyDraft;
  }
}
