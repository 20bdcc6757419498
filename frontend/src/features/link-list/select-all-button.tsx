import { useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { showToast } from "@/components/toasts";
import { describeError } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";
import { formatCount } from "@/lib/format";
import { batchLimit } from "./batch";
import type { NamedLink } from "./link-names";
import { type ListSearch, toVariables } from "./list-search";

const LinkIdsQuery = graphql(`
  query LinkIds($after: String, $filter: LinkFilter, $orderBy: LinkOrder!) {
    links(first: 200, after: $after, filter: $filter, orderBy: $orderBy) {
      nodes { id code }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

type Props = { search: ListSearch; total: number; onFound: (links: NamedLink[]) => void };

/** Selects matching links on all pages, up to the API's batch limit. */
export function SelectAllButton({ search, total, onFound }: Props) {
  const client = useClient();
  const [busy, setBusy] = useState(false);

  async function collect(found: NamedLink[], after?: string | null): Promise<void> {
    const { filter, orderBy } = toVariables(search);
    const { data, error } = await client.query(
      LinkIdsQuery,
      { after, filter, orderBy },
      { requestPolicy: "network-only" },
    );
    if (!data) return showToast("The links could not be selected", describeError(error));
    const links = [...found, ...data.links.nodes];
    const { hasNextPage, endCursor } = data.links.pageInfo;
    return hasNextPage && links.length < batchLimit ? collect(links, endCursor) : onFound(links);
  }

  async function select() {
    setBusy(true);
    await collect([]);
    setBusy(false);
  }

  return (
    <Button variant="ghost" size="small" busy={busy} className="*:text-accent-ink" onClick={select}>
      Select {total > batchLimit ? "the first" : "all"} {formatCount(Math.min(total, batchLimit))}
    </Button>
  );
}
