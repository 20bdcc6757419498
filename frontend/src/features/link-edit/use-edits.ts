import { useEffect, useState } from "react";
import { stringifyWithoutPassword } from "@/lib/access-settings";
import { readStored, writeStored } from "@/lib/storage";
import { parseEdits } from "./edits";

/** Keeps unsaved edits in sessionStorage for each account, so they survive a reload or an expired session. */
export function useEdits(userId: string, linkId: string) {
  const key = `edits.${userId}.${linkId}`;
  const [edits, setEdits] = useState(() => parseEdits(readStored("sessionStorage", key)));

  useEffect(() => {
    writeStored(
      "sessionStorage",
      key,
      Object.keys(edits).length > 0 ? stringifyWithoutPassword(edits) : null,
    );
  }, [key, edits]);

  return [edits, setEdits] as const;
}
