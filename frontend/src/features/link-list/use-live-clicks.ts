import { useSubscription } from "urql";
import { graphql } from "@/lib/api/graphql";

const LinkClicksSubscription = graphql(`
  subscription LinkClicks($linkIds: [ID!]) {
    linkClicks(linkIds: $linkIds) { linkId clicks }
  }
`);

type Totals = ReadonlyMap<string, number>;

/**
 * The latest totals by link id. Naming the ids makes the server send them all on every reconnection.
 * With no ids it still holds the socket open, which is how an empty or failed list learns that the server is back.
 * They are kept apart from the cached links, so that a click never causes a query or moves a row.
 */
export function useLiveClicks(linkIds: string[]): Totals | undefined {
  const [{ data }] = useSubscription(
    { query: LinkClicksSubscription, variables: { linkIds } },
    (known: Totals | undefined, { linkClicks }): Totals => {
      const totals = new Map(known);
      for (const { linkId, clicks } of linkClicks) totals.set(linkId, clicks);
      return totals;
    },
  );
  return data;
}
