import { Archive } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/button";
import { lazyComponent, lazyDialog } from "@/components/lazy";
import { graphql } from "@/lib/api/graphql";
import { useDomains } from "@/lib/api/use-domains";
import { useFollowedQuery } from "@/lib/api/use-followed-query";
import { useEmitter } from "@/lib/event-emitter";
import { formatCount, formatLinkCount } from "@/lib/format";
import { withTags } from "@/lib/tags";
import { useNow } from "@/lib/use-now";
import { useWorkspace } from "@/lib/workspace";
import { batchLimit } from "./batch";
import { listEvents } from "./events";
import type { NamedLink } from "./link-names";
import { LinkRow, LinkRowFragment } from "./link-row";
import type { DialogRequest } from "./list-dialog";
import { ListEmpty } from "./list-empty";
import {
  type ChangeSearch,
  joinTags,
  type ListSearch,
  splitTags,
  toVariables,
  toView,
  viewOf,
} from "./list-search";
import { ListSkeleton } from "./list-skeleton";
import { Pager, PagerFragment } from "./pager";
import { SelectAllButton } from "./select-all-button";
import { SelectionBar } from "./selection-bar";
import { Toolbar } from "./toolbar";
import { useArchivedCount } from "./use-archived-count";
import { useLinkActions } from "./use-link-actions";
import { useLiveClicks } from "./use-live-clicks";
import { useRowFocus } from "./use-row-focus";
import { useSelection } from "./use-selection";
import { useStablePage } from "./use-stable-page";

const ListDialog = lazyDialog(async () => (await import("./list-dialog")).ListDialog);
const ShowChangesButton = lazyComponent(
  async () => (await import("./show-changes-button")).ShowChangesButton,
  // Scrolling to the top shows the changes too.
  () => null,
);

const LinksQuery = graphql(
  `
  query Links($first: Int, $after: String, $last: Int, $before: String, $filter: LinkFilter, $orderBy: LinkOrder!) {
    links(first: $first, after: $after, last: $last, before: $before, filter: $filter, orderBy: $orderBy) {
      totalCount
      nodes { id code ...LinkRow }
      pageInfo { hasNextPage ...Pager }
    }
  }
`,
  [LinkRowFragment, PagerFragment],
);

type Props = {
  search: ListSearch;
  onChange: ChangeSearch;
  /** Whether single-key shortcuts are switched on. */
  singleKeys: boolean;
  /** Further actions for the toolbar. */
  children: ReactNode;
};

export function LinkList({ search, onChange, singleKeys, children }: Props) {
  const { canEdit } = useWorkspace();
  const variables = toVariables(search);
  const [{ data, error, fetching, stale }, refetch] = useFollowedQuery({
    query: LinksQuery,
    variables,
    // Rows that are already being replaced, as after the user's own change, must not be held.
    beforeRefresh(): void {
      if (!fetching && !stale) stable.hold();
    },
  });
  const key = JSON.stringify(variables);
  const stable = useStablePage(key, data?.links);
  const links = stable.page;
  const ids = links?.nodes.map(({ id }) => id) ?? [];
  const liveClicks = useLiveClicks(ids);
  const now = useNow();
  const retiredHosts = useDomains().flatMap(({ host, retired }) => (retired ? host : []));
  const page = { key, links: fetching ? undefined : links?.nodes, hasNext: links?.pageInfo.hasNextPage };
  const selection = useSelection(JSON.stringify(variables.filter), page, links?.nodes);
  const archived = useArchivedCount(search, links?.totalCount);
  const focus = useRowFocus(ids);
  const [request, setRequest] = useState<DialogRequest>();
  const returnTo = useRef<HTMLElement>(null);

  useEmitter(listEvents, (event) => {
    if (event === "own-change") stable.release();
    else focus.step(event === "next-row" ? 1 : -1);
  });

  /** Moves the focus to the list. Call it before the focused control unmounts. */
  function keepFocus() {
    returnTo.current = focus.card.current;
    focus.hold();
  }

  function deselect(removed: NamedLink[]) {
    if (!focus.skip(removed.map(({ id }) => id))) keepFocus();
    selection.remove(removed);
  }

  function openDialog(next: DialogRequest) {
    returnTo.current = null;
    setRequest(next);
  }

  function changeFromCard(changes: ListSearch) {
    keepFocus();
    onChange(changes);
  }

  function turnPage(changes: ListSearch) {
    focus.turnPage();
    onChange(changes);
  }

  const actions = useLinkActions(deselect);

  return (
    <section aria-label="Your links" className="flex flex-col gap-3">
      <h2 className="sr-only">Your links</h2>
      <span aria-live="polite" aria-atomic className="sr-only">
        {links && `${formatCount(links.totalCount)} found`}
      </span>
      <Toolbar search={search} onChange={onChange}>
        {children}
      </Toolbar>
      {stable.outdated && (
        <ShowChangesButton
          onClick={() => {
            focus.turnPage();
            stable.release();
          }}
        />
      )}
      <div ref={focus.card} tabIndex={-1} className="card group/list has-[ul]:outline-none">
        {links && ids.length > 0 ? (
          <>
            {canEdit ? (
              <SelectionBar
                selection={selection}
                view={viewOf(search)}
                total={links.totalCount}
                actions={actions}
                onOpenDialog={openDialog}
                onClear={() => deselect(selection.links)}
              >
                {selection.links.length > 0 &&
                  selection.links.length < Math.min(links.totalCount, batchLimit) && (
                    <SelectAllButton
                      search={search}
                      total={links.totalCount}
                      onFound={(found) => {
                        keepFocus();
                        selection.add(found);
                      }}
                    />
                  )}
              </SelectionBar>
            ) : (
              <p className="flex h-10 items-center border-b px-3 font-medium text-ink-muted sm:px-4">
                {formatLinkCount(links.totalCount)}
              </p>
            )}
            {/* The previous rows stay visible while the next ones load, and are marked as busy. */}
            <ul
              {...focus.listProps}
              aria-busy={fetching}
              className="divide-y transition-opacity aria-busy:opacity-60 aria-busy:delay-200"
            >
              {links.nodes.map((link, index) => (
                <LinkRow
                  key={link.id}
                  link={link}
                  liveTotals={liveClicks?.get(link.id)}
                  now={now}
                  retiredHosts={retiredHosts}
                  tabStop={index === focus.current}
                  singleKeys={singleKeys}
                  selection={selection}
                  actions={actions}
                  onOpenDialog={(kind) => openDialog({ kind, links: [link] })}
                  onPickTag={(tag) => onChange({ tags: joinTags(withTags(splitTags(search.tags), [tag])) })}
                />
              ))}
            </ul>
          </>
        ) : fetching || archived.fetching ? (
          <ListSkeleton />
        ) : (
          <ListEmpty
            search={search}
            total={links?.totalCount}
            archived={archived.count}
            error={error}
            onRetry={() => refetch()}
            onChange={changeFromCard}
          />
        )}
      </div>
      {links && <Pager pageInfo={links.pageInfo} outdated={fetching} onChange={turnPage} />}
      {ids.length > 0 && archived.count > 0 && (
        <Button variant="ghost" className="self-center" onClick={() => turnPage(toView(search, "archived"))}>
          <Archive className="size-4" />
          Show {formatCount(archived.count)} more in the archive
        </Button>
      )}
      {request && (
        <ListDialog
          request={request}
          search={search}
          actions={actions}
          returnTo={returnTo}
          onClose={() => setRequest(undefined)}
        />
      )}
    </section>
  );
}
