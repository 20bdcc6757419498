import {
  type FocusEvent,
  type KeyboardEvent,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";

/** The link whose page was opened from the list. Its row gets the focus back on return. */
let openedId: string | undefined;
let lastShownIds: string[] = [];

const controlSelector = "a, button, input:not([aria-hidden]), [role=switch]";

/**
 * Makes the rows one tab stop. Up and Down move between rows, and Left and Right between a row's controls. `card` is
 * for the element around the rows, which holds the focus while they are being replaced.
 */
export function useRowFocus(ids: string[]) {
  const card = useRef<HTMLDivElement>(null);
  const [wanted, setWanted] = useState(0);
  const current = Math.min(wanted, ids.length - 1);
  const focusedControl = useRef<Element>(undefined);
  const rows = () => [...(card.current?.querySelectorAll<HTMLElement>("li") ?? [])];
  const focusedIndex = () => rows().findIndex((row) => row.contains(document.activeElement));

  /** Focuses a row, and scrolls to it only for somebody who is using the keyboard. */
  function focusRow(index: number) {
    rows()[index]?.focus({ preventScroll: !document.activeElement?.matches(":focus-visible") });
  }

  const focusNewRows = useEffectEvent(() => {
    const focused = document.activeElement;
    const index = focusedIndex();
    // A change made elsewhere may have moved the focused row, or removed it.
    if (index >= 0) setWanted(index);
    else if (focused === card.current) focusRow(current);
    else if (focused === document.body && focusedControl.current) {
      const nearest = nearestIndex(ids, lastShownIds[wanted]);
      focusRow(nearest >= 0 ? nearest : current);
    } else if (openedId && focused === document.body) rows()[nearestIndex(ids, openedId)]?.focus();
    openedId = undefined;
    lastShownIds = ids;
  });
  const shown = ids.join();
  // A layout effect, so that no key is pressed between a row's removal and the next row's getting the focus.
  useLayoutEffect(() => {
    if (shown) focusNewRows();
  }, [shown]);

  /** Focuses the next or previous row, or the current one if the focus is outside the rows. */
  function step(by: 1 | -1) {
    // Just after rows have moved, `current` is still the former place.
    const index = focusedIndex();
    rows()[index >= 0 ? index + by : current]?.focus();
  }

  function stepInRow(row: HTMLElement, by: 1 | -1) {
    const controls = row.querySelectorAll<HTMLElement>(controlSelector);
    const stops = [row, ...controls];
    const index = stops.findIndex((stop) => stop.matches(":focus"));
    stops[index + by]?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    const row = rows().find((each) => event.target instanceof Node && each.contains(event.target));
    if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
    const moves: Record<string, () => void> = {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      ArrowRight: () => stepInRow(row, 1),
      ArrowLeft: () => stepInRow(row, -1),
      Home: () => rows()[0]?.focus(),
      End: () => rows().at(-1)?.focus(),
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    move();
  }

  function onFocus({ target }: FocusEvent) {
    const index = rows().findIndex((row) => row.contains(target));
    if (index >= 0) setWanted(index);
    focusedControl.current = target;
  }

  // React does not call this for an element that it removes.
  function onBlur() {
    focusedControl.current = undefined;
  }

  return {
    card,
    current,
    step,
    listProps: { onKeyDown, onFocus, onBlur },
    /** Passes the focus down to the first row that stays, from the one that has it. Returns whether there is one. */
    skip(leaving: string[]): boolean {
      const from = focusedIndex();
      if (from < 0) return false;
      const to = lastShownIds.findIndex((id, index) => index >= from && !leaving.includes(id));
      if (to > from) focusRow(to);
      return to >= 0;
    },
    /** Moves the focus to the card. Call it before the focused control unmounts. */
    hold() {
      const focused = document.activeElement;
      if (focused === document.body || card.current?.contains(focused))
        card.current?.focus({ preventScroll: true });
    },
    /** Call before showing another page, whose first row then gets the focus. */
    turnPage() {
      setWanted(0);
      card.current?.focus({ preventScroll: true });
      card.current?.closest("section")?.scrollIntoView();
    },
  };
}

/** The index of a link's row. If it has gone, that of the next row that has not, or else the previous one, or -1. */
function nearestIndex(ids: string[], id = ""): number {
  const before = lastShownIds.indexOf(id);
  const others =
    before < 0 ? [] : [...lastShownIds.slice(before + 1), ...lastShownIds.slice(0, before).reverse()];
  return ids.indexOf([id, ...others].find((each) => ids.includes(each)) ?? id);
}

export function rememberOpenedRow(id: string): void {
  openedId = id;
}
