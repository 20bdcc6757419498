import { useSubscription } from "urql";
import { graphql } from "@/lib/api/graphql";

const LinkClicksSubscription = graphql(`
  subscription LinkClicks($linkIds: [ID!]) {
    linkClicks(linkIds: $linkIds) { linkId clicks resetAt }
  }
`);

export type LiveTotals = { clicks: number; resetAt: string | null };
type Totals = ReadonlyMap<string, LiveTotals>;

/**
 * The latest totals by link id. Naming the ids makes the server send them all on every reconnection.
 * They are kept apart from the cached links, so that a click never causes a query or moves a row.
 */
export function useLiveClicks(linkIds: string[]): Totals | undefined {
  const [{ data }] = useSubscription(
    { query: LinkClicksSubscription, variables: { linkIds } },
    (known: Totals | undefined, { linkClicks }): Totals => {
      const totals = new Map(known);
      for (const { linkId, clicks, resetAt } of linkClicks) totals.set(linkId, { clicks, resetAt });
      return totals;
    },
  );
  return data;
}
