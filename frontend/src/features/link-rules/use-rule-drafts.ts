import { useEffect, useState } from "react";
import { readStored, writeStored } from "@/lib/storage";
import { parseDrafts } from "./rule-draft";

/** Unsaved rules, if there are any. They outlive a look at another tab, a reload and an ended session. */
export function useRuleDrafts(userId: string, linkId: string) {
  const key = `rules.${userId}.${linkId}`;
  const [drafts, setDrafts] = useState(() => parseDrafts(readStored("sessionStorage", key)));
  useEffect(() => writeStored("sessionStorage", key, drafts ? JSON.stringify(drafts) : null), [key, drafts]);
  return [drafts, setDrafts] as const;
}
