import { type FragmentOf, readFragment } from "gql.tada";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { Button } from "@/components/button";
import { graphql } from "@/lib/api/graphql";
import type { ChangeSearch, ListSearch } from "./list-search";

export const PagerFragment = graphql(`
  fragment Pager on PageInfo {
    hasPreviousPage hasNextPage startCursor endCursor
  }
`);

type Props = {
  pageInfo: FragmentOf<typeof PagerFragment>;
  /** The cursors still belong to the list that is being replaced. */
  outdated: boolean;
  onChange: ChangeSearch;
};

export function Pager({ pageInfo, outdated, onChange }: Props) {
  const { hasPreviousPage, hasNextPage, startCursor, endCursor } = readFragment(PagerFragment, pageInfo);
  if (!startCursor || !endCursor || !(hasPreviousPage || hasNextPage)) return null;

  function goToPage(cursor: Pick<ListSearch, "after" | "before">) {
    if (!outdated) onChange(cursor);
  }

  return (
    <nav aria-label="Pages" className="flex justify-between gap-2 sm:justify-end">
      <Button disabled={!hasPreviousPage} onClick={() => goToPage({ before: startCursor })}>
        <ChevronLeft className="size-4" />
        Previous
      </Button>
      <Button disabled={!hasNextPage} onClick={() => goToPage({ after: endCursor })}>
        Next
        <ChevronRight className="size-4" />
      </Button>
    </nav>
  );
}
