import { Link } from "@tanstack/react-router";
import { formatCount } from "@/lib/format";
import { Badge } from "./badge";
import { navLinkClass, ScrollingNav } from "./scrolling-nav";

type Tab = { id: string; label: string };
type Tabs = readonly [Tab, ...Tab[]];

/** The tab that the URL names, or else the first. */
export function currentTab<All extends Tabs>(tabs: All, id: string | undefined): All[number] {
  return tabs.find((tab) => tab.id === id) ?? tabs[0];
}

type Props = {
  label: string;
  tabs: Tabs;
  current: Tab;
  /** Numbers to show beside tabs, by the tab's id. */
  counts?: Record<string, number | undefined>;
  /** Which tabs have unsaved edits, by the tab's id. */
  unsaved?: Record<string, boolean>;
};

/** Tabs that are links to `?tab=`, so that Back, reload and sharing work. */
export function TabNav({ label, tabs, current, counts, unsaved }: Props) {
  return (
    <ScrollingNav
      label={label}
      currentIndex={tabs.indexOf(current)}
      className="shadow-[inset_0_-1px_var(--color-line)]"
    >
      {tabs.map((tab) => (
        <Link
          key={tab.id}
          to="."
          search={{ tab: tab === tabs[0] ? undefined : tab.id }}
          activeOptions={{ exact: true, explicitUndefined: true }}
          aria-current={tab === current ? "page" : undefined}
          resetScroll={false}
          className={navLinkClass(tab === current)}
        >
          {tab.label}
          <Count value={counts?.[tab.id]} />
          {unsaved?.[tab.id] && (
            <span
              role="img"
              aria-label="Unsaved changes"
              title="Unsaved changes"
              className="size-2 rounded-full bg-warning"
            />
          )}
        </Link>
      ))}
    </ScrollingNav>
  );
}

function Count({ value }: { value?: number }) {
  if (!value) return null;
  return (
    <span className="-my-px flex">
      <Badge tone="accent">{formatCount(value)}</Badge>
    </span>
  );
}
