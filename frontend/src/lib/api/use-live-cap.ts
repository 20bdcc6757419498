import { useEffect, useRef } from "react";
import { useClient } from "urql";
import { graphql } from "./graphql";

const CapQuery = graphql(`query LinkCap($id: ID!) { link(id: $id) { id usedClicks status } }`);

/** A cap has a counter of its own, which live totals do not carry, so new clicks ask for it again, once a second at most. */
export function useLiveCap(
  link: { id: string; maxClicks: number | null; clicks: number },
  liveClicks: number,
) {
  const client = useClient();
  const { id, maxClicks, clicks } = link;
  const askedAt = useRef(0);
  useEffect(() => {
    if (maxClicks === null || liveClicks <= clicks) return;
    function ask() {
      askedAt.current = Date.now();
      void client.query(CapQuery, { id }, { requestPolicy: "network-only" }).toPromise();
    }
    const timer = setTimeout(ask, Math.max(0, askedAt.current + 1_000 - Date.now()));
    return () => clearTimeout(timer);
  }, [client, id, maxClicks, clicks, liveClicks]);
}
