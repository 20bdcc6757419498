import { Archive, Link2, Trash2 } from "lucide-react";
import { classNames } from "@/lib/class-names";
import { type ChangeSearch, type ListSearch, toView, viewOf } from "./list-search";

const views = [
  { view: "links", label: "Links", icon: Link2 },
  { view: "archived", label: "Archived", icon: Archive },
  { view: "trash", label: "Trash", icon: Trash2 },
] as const;

/** Switches between the links in use, the archived ones and the trash. The search and filters stay. */
export function ViewSwitch({ search, onChange }: { search: ListSearch; onChange: ChangeSearch }) {
  return (
    <fieldset aria-label="View" className="flex h-9 shrink-0 rounded-control border bg-sunken p-0.5">
      {views.map(({ view, label, icon: Icon }) => (
        <button
          key={view}
          type="button"
          aria-pressed={view === viewOf(search)}
          className={classNames(
            "flex items-center gap-1.5 rounded-md px-2.5 font-medium text-ink-muted hover:text-ink",
            "aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-card",
            "aria-pressed:ring aria-pressed:ring-line forced-colors:aria-pressed:underline",
          )}
          onClick={() => onChange(toView(search, view))}
        >
          <Icon className="size-4 text-ink-subtle max-sm:hidden" />
          {label}
        </button>
      ))}
    </fieldset>
  );
}
