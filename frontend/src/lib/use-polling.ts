import { useEffect, useEffectEvent } from "react";

/** Calls `load` every `milliseconds` while the tab is visible, and when it becomes so. */
export function usePolling(load: () => Promise<unknown>, milliseconds: number): void {
  const latestLoad = useEffectEvent(load);
  useEffect(() => {
    let busy = false;
    async function poll() {
      if (busy || document.hidden) return;
      busy = true;
      await latestLoad();
      busy = false;
    }
    const timer = setInterval(poll, milliseconds);
    document.addEventListener("visibilitychange", poll);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", poll);
    };
  }, [milliseconds]);
}
