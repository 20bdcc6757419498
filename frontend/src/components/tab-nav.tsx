import { Link } from "@tanstack/react-router";
import { useLayoutEffect, useRef } from "react";
import { classNames } from "@/lib/class-names";
import { formatCount } from "@/lib/format";
import { Badge } from "./badge";

type Tab = { id: string; label: string; count?: number };
type Tabs = readonly [Tab, ...Tab[]];

/** The tab that the URL names, or else the first. */
export function currentTab<All extends Tabs>(tabs: All, id: string | undefined): All[number] {
  return tabs.find((tab) => tab.id === id) ?? tabs[0];
}

/** Centres a tab in a row that is too long for the screen. `scrollIntoView` would also move the page. */
function scrollToTab(row: HTMLElement | null, index: number): void {
  const tab = row?.children[index];
  if (row && tab instanceof HTMLElement)
    row.scrollLeft = tab.offsetLeft - row.offsetLeft - (row.clientWidth - tab.clientWidth) / 2;
}

/** Tabs that are links to `?tab=`, so that Back, reload and sharing work. */
export function TabNav({ label, tabs, current }: { label: string; tabs: Tabs; current: Tab }) {
  const row = useRef<HTMLElement>(null);
  // A count that arrives later widens its tab, and so moves the others.
  useLayoutEffect(() => scrollToTab(row.current, tabs.indexOf(current)), [tabs, current]);
  return (
    <nav
      ref={row}
      aria-label={label}
      className="flex overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] sm:gap-1"
    >
      {tabs.map((tab) => (
        <Link
          key={tab.id}
          to="."
          search={{ tab: tab === tabs[0] ? undefined : tab.id }}
          activeOptions={{ exact: true, explicitUndefined: true }}
          aria-current={tab === current ? "page" : undefined}
          resetScroll={false}
          className={classNames(
            "flex shrink-0 items-center gap-1.5 border-b-2 px-1.75 py-2.5 font-medium -outline-offset-2 sm:px-3",
            tab === current ? "border-accent" : "border-transparent text-ink-muted hover:text-ink",
          )}
        >
          {tab.label}
          {tab.count ? (
            <span className="-my-px flex">
              <Badge tone="accent">{formatCount(tab.count)}</Badge>
            </span>
          ) : null}
        </Link>
      ))}
    </nav>
  );
}
