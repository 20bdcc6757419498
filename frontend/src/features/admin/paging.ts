import { pageArguments } from "@/components/cursor-pager";
import { graphql } from "@/lib/api/graphql";
import type { View } from "./admin-search";

const pageSize = 25;

export const PageFragment = graphql(`
  fragment AdminPageInfo on PageInfo @_unmask { hasPreviousPage hasNextPage startCursor endCursor }
`);

export function pageVariables(view: View) {
  return pageArguments(view.search, pageSize);
}

export function searchText(view: View): string | undefined {
  return view.search.q?.trim() || undefined;
}
