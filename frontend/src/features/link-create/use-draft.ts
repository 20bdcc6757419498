import { useEffect, useState } from "react";
import { stringifyWithoutPassword } from "@/lib/access-settings";
import { readStored, writeStored } from "@/lib/storage";
import { emptyDraft, parseDraft } from "./draft";

/** The draft outlives a reload and an ended session, and is offered only to the account that typed it. */
export function useDraft(userId: string) {
  const key = `draft.${userId}`;
  const [draft, setDraft] = useState(() => parseDraft(readStored("sessionStorage", key)));

  useEffect(() => {
    writeStored("sessionStorage", key, draft === emptyDraft ? null : stringifyWithoutPassword(draft));
  }, [key, draft]);

  return [draft, setDraft] as const;
}
