import { useEffect, useState } from "react";
import { readStored, writeStored } from "@/lib/storage";
import { parseDrafts } from "./rule-draft";

/** Unsaved rules, if any. They are kept in sessionStorage, and survive a tab switch, a reload or an expired session. */
export function useRuleDrafts(userId: string, linkId: string) {
  const key = `rules.${userId}.${linkId}`;
  const [drafts, setDrafts] = useState(() => parseDrafts(readStored("sessionStorage", key)));
  useEffect(() => writeStored("sessionStorage", key, drafts ? JSON.stringify(drafts) : null), [key, drafts]);
  return [drafts, setDrafts] as const;
}
