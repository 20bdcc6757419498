import { useRef, useState } from "react";

const none: ReadonlySet<string> = new Set();

/** Chosen links. They stay chosen from page to page, but not from one `scope` (a filter) to the next. */
export function useSelection(scope: string, pageIds: string[]) {
  const [state, setState] = useState({ scope, ids: none });
  const anchor = useRef<string>(undefined);
  if (state.scope !== scope) setState({ scope, ids: none });

  function set(ids: Iterable<string>, selected: boolean) {
    setState((current) => {
      // An answer may arrive after the filter has changed.
      if (current.scope !== scope) return current;
      const next = new Set(current.ids);
      for (const id of ids) next[selected ? "add" : "delete"](id);
      return { scope, ids: next };
    });
  }

  /** With `range`, also everything between this link and the one pressed before. */
  function press(id: string, selected: boolean, range: boolean) {
    const here = pageIds.indexOf(id);
    const there = range && anchor.current ? pageIds.indexOf(anchor.current) : -1;
    set(there < 0 ? [id] : pageIds.slice(Math.min(here, there), Math.max(here, there) + 1), selected);
    anchor.current = id;
  }

  return { ids: state.ids, pageIds, set, press };
}

export type Selection = ReturnType<typeof useSelection>;
