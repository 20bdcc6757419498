import { useEffect, useState } from "react";

/** The current time, updated often enough for "5 minutes ago" and for noticing an expiry. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 15_000);
    return () => clearInterval(timer);
  }, []);
  return now;
}
