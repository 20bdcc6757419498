import { CloudAlert, Link2 } from "lucide-react";
import type { ReactNode } from "react";
import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { Button } from "@/components/button";
import { EmptyState } from "@/components/empty-state";
import { Select } from "@/components/select";
import { describeError } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";
import { formatCount } from "@/lib/format";
import { useNow } from "@/lib/use-now";
import { LinkRow, LinkRowFragment } from "./link-row";
import { firstPage, type ListSearch, orders, toVariables, withOrder } from "./list-search";
import { ListSkeleton } from "./list-skeleton";
import { Pager, PagerFragment } from "./pager";
import { useLiveClicks } from "./use-live-clicks";

const LinksQuery = graphql(
  `
  query Links($first: Int, $after: String, $last: Int, $before: String, $orderBy: LinkOrder!) {
    links(first: $first, after: $after, last: $last, before: $before, orderBy: $orderBy) {
      totalCount
      nodes { id ...LinkRow }
      pageInfo { ...Pager }
    }
  }
`,
  [LinkRowFragment, PagerFragment],
);

type Props = {
  search: ListSearch;
  onSearchChange: (search: ListSearch) => void;
  /** Stands beside the heading. */
  status: ReactNode;
};

export function LinkList({ search, onSearchChange, status }: Props) {
  const [{ data, error, fetching }, refetch] = useQuery({
    query: LinksQuery,
    variables: toVariables(search),
    requestPolicy: "cache-and-network",
  });
  const links = data?.links;
  const liveClicks = useLiveClicks(links?.nodes.map(({ id }) => id) ?? []);
  const now = useNow();

  function content() {
    const toFirstPage = (search.after || search.before) && (
      <Button onClick={() => onSearchChange(firstPage(search))}>Go to the first page</Button>
    );
    if (!links && fetching) return <ListSkeleton />;
    if (!links) {
      return (
        <div role="alert">
          <EmptyState
            icon={CloudAlert}
            title="Your links could not be loaded"
            description={describeError(error)}
          >
            <Button onClick={() => refetch()}>Try again</Button>
            {toFirstPage}
          </EmptyState>
        </div>
      );
    }
    if (links.totalCount === 0) {
      return (
        <EmptyState
          icon={Link2}
          title="No links yet"
          description="Paste a URL above and press Enter. The short link lands on your clipboard."
        />
      );
    }
    if (links.nodes.length === 0) {
      return (
        <EmptyState
          icon={Link2}
          title="Nothing on this page"
          description="The list has changed since this address was made."
        >
          {toFirstPage}
        </EmptyState>
      );
    }
    return (
      <ul
        aria-busy={fetching}
        className="divide-y transition-opacity aria-busy:opacity-60 aria-busy:delay-200"
      >
        {links.nodes.map((link) => (
          <LinkRow key={link.id} link={link} liveClicks={liveClicks?.get(link.id)} now={now} />
        ))}
      </ul>
    );
  }

  return (
    <section aria-label="Your links" className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-2">
        <h2 className="text-heading">Links</h2>
        {links && <Badge>{formatCount(links.totalCount)}</Badge>}
        <div className="me-auto">{status}</div>
        <Select
          label="Order"
          value={search.order ?? "newest"}
          options={orders}
          onChange={(order) => onSearchChange(withOrder(search, order))}
        />
      </div>
      <div className="card">{content()}</div>
      {links && (
        <Pager pageInfo={links.pageInfo} search={search} outdated={fetching} onChange={onSearchChange} />
      )}
    </section>
  );
}
