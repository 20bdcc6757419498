import { useEffect, useState } from "react";
import { stringifyWithoutPassword } from "@/lib/access-settings";
import { readStored, writeStored } from "@/lib/storage";
import { emptyDraft, parseDraft } from "./draft";

/** Keeps the draft in sessionStorage for each account, so it survives a reload or an expired session. */
export function useDraft(userId: string) {
  const key = `draft.${userId}`;
  const [draft, setDraft] = useState(() => parseDraft(readStored("sessionStorage", key)));

  useEffect(() => {
    writeStored("sessionStorage", key, draft === emptyDraft ? null : stringifyWithoutPassword(draft));
  }, [key, draft]);

  return [draft, setDraft] as const;
}
