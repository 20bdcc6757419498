import { useSubscription } from "urql";
import { graphql } from "@/lib/api/graphql";
import type { LinkDetails } from "@/lib/api/link-details";
import { newerTotals } from "@/lib/api/totals";

const LinkTotalsSubscription = graphql(`
  subscription LinkTotals($id: ID!) {
    linkClicks(linkIds: [$id]) { linkId clicks botClicks lastClickedAt resetAt }
  }
`);

export type Totals = Pick<LinkDetails, "clicks" | "botClicks" | "lastClickedAt" | "resetAt">;

export function useLiveTotals(link: LinkDetails): Totals {
  const [{ data }] = useSubscription({ query: LinkTotalsSubscription, variables: { id: link.id } });
  const live = data?.linkClicks.find(({ linkId }) => linkId === link.id);
  return newerTotals<Totals>(link, live);
}
