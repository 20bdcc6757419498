import { useEffect, useRef } from "react";
import { showToast } from "@/components/toasts";

/** Says so when the page changes to another account without a sign-in in this tab. */
export function useAccountNotice(username: string) {
  const shown = useRef(username);
  useEffect(() => {
    const previous = shown.current;
    shown.current = username;
    if (previous === username) return;
    showToast(
      `This browser is now signed in as ${username}`,
      `Unsaved work of ${previous} stays in this tab, and returns when ${previous} signs in again.`,
    );
  }, [username]);
}
