import { useSubscription } from "urql";
import { graphql } from "@/lib/api/graphql";
import type { LinkDetails } from "@/lib/api/link-details";

const LinkTotalsSubscription = graphql(`
  subscription LinkTotals($id: ID!) {
    linkClicks(linkIds: [$id]) { linkId clicks botClicks lastClickedAt }
  }
`);

export type Totals = Pick<LinkDetails, "clicks" | "botClicks" | "lastClickedAt">;

/** Totals only grow, so of the loaded and the live ones the larger are the newer. */
export function useLiveTotals(link: LinkDetails): Totals {
  const [{ data }] = useSubscription({ query: LinkTotalsSubscription, variables: { id: link.id } });
  const live = data?.linkClicks.find(({ linkId }) => linkId === link.id);
  return live && live.clicks + live.botClicks >= link.clicks + link.botClicks ? live : link;
}
