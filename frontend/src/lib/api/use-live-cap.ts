import { useEffect, useRef } from "react";
import { useClient } from "urql";
import { graphql } from "./graphql";

const CapQuery = graphql(`query LinkCap($id: ID!) { link(id: $id) { id usedClicks status } }`);

/** Live totals do not include `usedClicks`, so refetch it after new clicks, at most once a second. */
export function useLiveCap(
  link: { id: string; maxClicks: number | null; clicks: number },
  liveClicks: number,
) {
  const client = useClient();
  const { id, maxClicks, clicks } = link;
  const fetchedAt = useRef(0);
  useEffect(() => {
    if (maxClicks === null || liveClicks <= clicks) return;
    function refetch() {
      fetchedAt.current = Date.now();
      void client.query(CapQuery, { id }, { requestPolicy: "network-only" }).toPromise();
    }
    const timer = setTimeout(refetch, Math.max(0, fetchedAt.current + 1_000 - Date.now()));
    return () => clearTimeout(timer);
  }, [client, id, maxClicks, clicks, liveClicks]);
}
