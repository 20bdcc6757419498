import { useEffect, useEffectEvent } from "react";
import type { Store } from "@/lib/store";
import type { SocketStatus } from "./socket";

/** Calls back when the page may have missed changes: the server is back, or the tab is shown again. */
export function useCatchUp(status: Store<SocketStatus>, onMissed: () => void): void {
  const catchUp = useEffectEvent(onMissed);
  useEffect(() => {
    let before = status.get();
    const unsubscribe = status.subscribe(() => {
      if (before === "reconnecting" && status.get() === "live") catchUp();
      before = status.get();
    });
    const shown = () => {
      if (!document.hidden && status.get() === "live") catchUp();
    };
    document.addEventListener("visibilitychange", shown);
    return () => {
      unsubscribe();
      document.removeEventListener("visibilitychange", shown);
    };
  }, [status]);
}
