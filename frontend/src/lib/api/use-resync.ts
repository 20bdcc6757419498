import { useEffect, useEffectEvent } from "react";
import type { Store } from "@/lib/store";
import type { SocketStatus } from "./socket";

/** Calls `onMissed` when the page may have missed changes: after a reconnection, or when the tab is shown again. */
export function useResync(status: Store<SocketStatus>, onMissed: () => void): void {
  const resync = useEffectEvent(onMissed);
  useEffect(() => {
    let before = status.get();
    const unsubscribe = status.subscribe(() => {
      if (before === "reconnecting" && status.get() === "live") resync();
      before = status.get();
    });
    const shown = () => {
      if (!document.hidden && status.get() === "live") resync();
    };
    document.addEventListener("visibilitychange", shown);
    return () => {
      unsubscribe();
      document.removeEventListener("visibilitychange", shown);
    };
  }, [status]);
}
