import { ArrowLeft, Trash2 } from "lucide-react";
import { lazy, type ReactNode, Suspense, useRef, useState } from "react";
import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { Button } from "@/components/button";
import { graphql } from "@/lib/api/graphql";
import { useDomains } from "@/lib/api/use-domains";
import { useEmitter } from "@/lib/event-emitter";
import { formatCount } from "@/lib/format";
import { withTags } from "@/lib/tags";
import { useNow } from "@/lib/use-now";
import { batchLimit } from "./batch";
import { listEvents } from "./events";
import { LinkRow, LinkRowFragment } from "./link-row";
import type { DialogRequest } from "./list-dialog";
import { ListEmpty } from "./list-empty";
import {
  type ChangeSearch,
  joinTags,
  type ListSearch,
  noFilters,
  splitTags,
  toVariables,
} from "./list-search";
import { ListSkeleton } from "./list-skeleton";
import { Pager, PagerFragment } from "./pager";
import { SelectAllButton } from "./select-all-button";
import { SelectionBar } from "./selection-bar";
import { Toolbar } from "./toolbar";
import { useLinkActions } from "./use-link-actions";
import { useLiveClicks } from "./use-live-clicks";
import { useSelection } from "./use-selection";

const ListDialog = lazy(() => import("./list-dialog"));

const LinksQuery = graphql(
  `
  query Links($first: Int, $after: String, $last: Int, $before: String, $filter: LinkFilter, $orderBy: LinkOrder!) {
    links(first: $first, after: $after, last: $last, before: $before, filter: $filter, orderBy: $orderBy) {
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
  onChange: ChangeSearch;
  /** Further actions beside the heading. */
  children: ReactNode;
};

export function LinkList({ search, onChange, children }: Props) {
  const variables = toVariables(search);
  const [{ data, error, fetching }, refetch] = useQuery({
    query: LinksQuery,
    variables,
    requestPolicy: "cache-and-network",
  });
  useEmitter(listEvents, () => refetch());
  const links = data?.links;
  const ids = links?.nodes.map(({ id }) => id) ?? [];
  const liveClicks = useLiveClicks(ids);
  const now = useNow();
  const retiredHosts = useDomains().flatMap(({ host, retired }) => (retired ? host : []));
  const inTrash = search.status === "trashed";
  const selection = useSelection(JSON.stringify(variables.filter), ids);
  const [request, setRequest] = useState<DialogRequest>();
  const card = useRef<HTMLDivElement>(null);
  const returnTo = useRef<HTMLElement>(null);

  /** Moves the focus to the list. Call it before the focused control unmounts. */
  function keepFocus() {
    returnTo.current = card.current;
    const focused = document.activeElement;
    if (focused === document.body || card.current?.contains(focused))
      card.current?.focus({ preventScroll: true });
  }

  function deselect(removed: Iterable<string>) {
    keepFocus();
    selection.set(removed, false);
  }

  function openDialog(next: DialogRequest) {
    returnTo.current = null;
    setRequest(next);
  }

  function changeFromCard(changes: ListSearch) {
    keepFocus();
    onChange(changes);
  }

  const actions = useLinkActions(deselect);

  return (
    <section aria-label="Your links" className="flex flex-col gap-3">
      <div className="flex items-center gap-0.5 sm:gap-1">
        <h2 className="me-2 text-heading">{inTrash ? "Trash" : "Links"}</h2>
        <span aria-live="polite" aria-atomic className="me-auto flex">
          {links && (
            <Badge>
              {formatCount(links.totalCount)}
              <span className="sr-only"> found</span>
            </Badge>
          )}
        </span>
        {children}
        <Button
          variant="ghost"
          size="small"
          onClick={() => onChange({ ...noFilters(search), status: inTrash ? undefined : "trashed" })}
        >
          {inTrash ? <ArrowLeft className="size-4" /> : <Trash2 className="size-4" />}
          {inTrash ? "All links" : "Trash"}
        </Button>
      </div>
      <Toolbar search={search} onChange={onChange} />
      <div ref={card} tabIndex={-1} className="card">
        {links && ids.length > 0 ? (
          <>
            <SelectionBar
              selection={selection}
              inTrash={inTrash}
              actions={actions}
              onOpenDialog={openDialog}
              onClear={() => deselect(selection.ids)}
            >
              {selection.ids.size > 0 && selection.ids.size < Math.min(links.totalCount, batchLimit) && (
                <SelectAllButton
                  search={search}
                  total={links.totalCount}
                  onFound={(found) => {
                    keepFocus();
                    selection.set(found, true);
                  }}
                />
              )}
            </SelectionBar>
            {/* The previous rows stay visible while the next ones load, and are marked as busy. */}
            <ul
              aria-busy={fetching}
              className="divide-y transition-opacity aria-busy:opacity-60 aria-busy:delay-200"
            >
              {links.nodes.map((link) => (
                <LinkRow
                  key={link.id}
                  link={link}
                  liveTotals={liveClicks?.get(link.id)}
                  now={now}
                  retiredHosts={retiredHosts}
                  selection={selection}
                  actions={actions}
                  onPurge={() => openDialog({ kind: "purge", ids: [link.id] })}
                  onPickTag={(tag) => onChange({ tags: joinTags(withTags(splitTags(search.tags), [tag])) })}
                />
              ))}
            </ul>
          </>
        ) : fetching ? (
          <ListSkeleton />
        ) : (
          <ListEmpty
            search={search}
            total={links?.totalCount}
            error={error}
            onRetry={() => refetch()}
            onChange={changeFromCard}
          />
        )}
      </div>
      {links && <Pager pageInfo={links.pageInfo} outdated={fetching} onChange={onChange} />}
      <Suspense>
        {request && (
          <ListDialog
            request={request}
            search={search}
            actions={actions}
            returnTo={returnTo}
            onClose={() => setRequest(undefined)}
          />
        )}
      </Suspense>
    </section>
  );
}
