import { Link } from "@tanstack/react-router";
import { classNames } from "@/lib/class-names";

type Tab = { id: string; label: string };
type Tabs = readonly [Tab, ...Tab[]];

/** The tab that the address names, or else the first. */
export function currentTab<All extends Tabs>(tabs: All, id: string | undefined): All[number] {
  return tabs.find((tab) => tab.id === id) ?? tabs[0];
}

/** Tabs that are links to `?tab=`, so that Back, reload and sharing work. */
export function TabNav({ label, tabs, current }: { label: string; tabs: Tabs; current: Tab }) {
  return (
    <nav aria-label={label} className="flex overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] sm:gap-1">
      {tabs.map((tab) => (
        <Link
          key={tab.id}
          to="."
          search={{ tab: tab === tabs[0] ? undefined : tab.id }}
          activeOptions={{ exact: true, explicitUndefined: true }}
          aria-current={tab === current ? "page" : undefined}
          resetScroll={false}
          className={classNames(
            "shrink-0 border-b-2 px-1.75 py-2.5 font-medium -outline-offset-2 sm:px-3",
            tab === current ? "border-accent" : "border-transparent text-ink-muted hover:text-ink",
          )}
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
