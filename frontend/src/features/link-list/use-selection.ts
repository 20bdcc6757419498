import { useRef, useState } from "react";

const none: ReadonlySet<string> = new Set();

/** The selected links. The selection survives paging, and is cleared when `scope` (the filter) changes. */
export function useSelection(scope: string, pageIds: string[]) {
  const [state, setState] = useState({ scope, ids: none });
  const anchor = useRef<string>(undefined);
  if (state.scope !== scope) setState({ scope, ids: none });

  function set(ids: Iterable<string>, selected: boolean) {
    setState((current) => {
      // An answer may arrive after the filter has changed.
      if (current.scope !== scope) return current;
      const next = new Set(current.ids);
      for (const id of ids) {
        if (selected) next.add(id);
        else next.delete(id);
      }
      return { scope, ids: next };
    });
  }

  /** With `range`, also everything between this link and the one pressed before. */
  function toggle(id: string, selected: boolean, range: boolean) {
    const index = pageIds.indexOf(id);
    const anchorIndex = range && anchor.current ? pageIds.indexOf(anchor.current) : -1;
    set(
      anchorIndex < 0 ? [id] : pageIds.slice(Math.min(index, anchorIndex), Math.max(index, anchorIndex) + 1),
      selected,
    );
    anchor.current = id;
  }

  return { ids: state.ids, pageIds, set, toggle };
}

export type Selection = ReturnType<typeof useSelection>;
