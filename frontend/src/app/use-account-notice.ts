import { useEffect, useRef } from "react";
import { showToast } from "@/components/toasts";

/** Says so when the page changes to another account without a sign-in in this tab, or to another role. */
export function useAccountNotice({ username, admin }: { username: string; admin: boolean }) {
  const shown = useRef({ username, admin });
  useEffect(() => {
    const previous = shown.current;
    shown.current = { username, admin };
    if (previous.username !== username) {
      showToast(
        `This browser is now signed in as ${username}`,
        `Unsaved work of ${previous.username} stays in this tab, and returns when they sign in again.`,
      );
    } else if (previous.admin !== admin) {
      showToast("Your role has changed", `You can ${admin ? "now" : "no longer"} open the admin pages.`);
    }
  }, [username, admin]);
}
