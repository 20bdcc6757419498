import { useEffect, useRef, useState } from "react";
import { type Client, useClient } from "urql";
import type { NamedLink } from "./link-names";

type State = { scope: string; links: ReadonlyMap<string, NamedLink> };

/** `key` identifies the page, and `links` is undefined until it has loaded. */
type Page = { key: string; links?: readonly NamedLink[] };

const empty: State = { scope: "", links: new Map() };

/** The selection outlives the list's component, so that Back finds it. Each session has its own client. */
const kept = new WeakMap<Client, { state: State; page: Page }>();

/**
 * The selected links. The selection survives paging and leaving the list. It belongs to the filter (`scope`) under
 * which it was made: under another it is not shown, and ticking a link there starts a new one.
 */
export function useSelection(scope: string, page: Page) {
  const client = useClient();
  const [state, setState] = useState(kept.get(client)?.state ?? empty);
  const [pageLeft, setPageLeft] = useState(kept.get(client)?.page);
  const anchor = useRef<string>(undefined);
  const pageLinks = page.links ?? [];

  useEffect(() => {
    kept.set(client, { state, page });
  });

  // A link that was trashed or archived on its own page must not stay selected while hidden.
  if (pageLeft && page.links) {
    setPageLeft(undefined);
    const gone = pageLeft.links?.filter(({ id }) => !pageLinks.some((link) => link.id === id));
    if (gone && pageLeft.key === page.key) remove(gone);
  }

  function add(added: readonly NamedLink[]) {
    setState((current) => {
      const links = new Map(current.scope === scope ? current.links : []);
      for (const { id, code } of added) links.set(id, { id, code });
      return { scope, links };
    });
  }

  function remove(removed: readonly NamedLink[]) {
    setState((current) => {
      const links = new Map(current.links);
      for (const { id } of removed) links.delete(id);
      return { ...current, links };
    });
  }

  /** With `range`, also everything between this link and the one pressed before. */
  function toggle(id: string, selected: boolean, range: boolean) {
    const index = pageLinks.findIndex((link) => link.id === id);
    const anchorIndex = range ? pageLinks.findIndex((link) => link.id === anchor.current) : -1;
    const other = anchorIndex < 0 ? index : anchorIndex;
    const links = pageLinks.slice(Math.min(index, other), Math.max(index, other) + 1);
    if (selected) add(links);
    else remove(links);
    anchor.current = id;
  }

  const { links } = state.scope === scope ? state : empty;
  return { links: [...links.values()], has: (id: string) => links.has(id), pageLinks, add, remove, toggle };
}

export type Selection = ReturnType<typeof useSelection>;
