import { useEffect, useState } from "react";
import { emptyDraft, parseDraft } from "@/lib/link-draft";
import { parseJson } from "@/lib/parse-stored";
import { readStored, writeStored } from "@/lib/storage";

/** Keeps the draft in sessionStorage for each account, so it survives a reload or an expired session. */
export function useDraft(userId: string) {
  const key = `draft.${userId}`;
  const [draft, setDraft] = useState(() => ({
    ...emptyDraft,
    ...parseDraft(parseJson(readStored("sessionStorage", key))),
  }));

  useEffect(() => {
    // Browser storage must never hold a password.
    const json = JSON.stringify({ ...draft, password: undefined });
    writeStored("sessionStorage", key, draft === emptyDraft ? null : json);
  }, [key, draft]);

  return [draft, setDraft] as const;
}
