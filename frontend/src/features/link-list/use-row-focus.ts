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

  const focusNewRows = useEffectEvent(() => {
    const focused = document.activeElement;
    const index = focusedIndex();
    // A change made elsewhere may have moved the focused row, or removed it.
    if (index >= 0) setWanted(index);
    else if (focused === card.current || (focused === document.body && focusedControl.current)) {
      rows()[current]?.focus({ preventScroll: !focused?.matches(":focus-visible") });
    } else if (openedId && focused === document.body) rows()[indexOnReturn(ids, openedId)]?.focus();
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
    /** The id of the link whose row has the focus now, if one has. */
    focusedId: (): string | undefined => lastShownIds[focusedIndex()],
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

/** The row of the opened link, or its neighbour if the link has left the list. -1 if neither is shown. */
function indexOnReturn(ids: string[], opened: string): number {
  const before = lastShownIds.indexOf(opened);
  const nearest = before < 0 ? [opened] : [opened, lastShownIds[before + 1], lastShownIds[before - 1]];
  return ids.indexOf(nearest.find((id) => id && ids.includes(id)) ?? opened);
}

export function rememberOpenedRow(id: string): void {
  openedId = id;
}
