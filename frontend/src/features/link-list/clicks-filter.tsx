import { Checkbox } from "@/components/checkbox";
import { CountField } from "./count-field";
import type { ChangeSearch, ListSearch } from "./list-search";

export function ClicksFilter({ search, onChange }: { search: ListSearch; onChange: ChangeSearch }) {
  // A number adds one history entry, however many digits it has.
  const bind = (name: "minClicks" | "maxClicks") => ({
    value: search[name],
    onChange: (count?: number) => onChange({ [name]: count }, { replace: search[name] !== undefined }),
  });
  return (
    <div className="flex flex-wrap items-start gap-3 sm:col-span-2">
      <CountField label="Clicks, at least" {...bind("minClicks")} />
      <CountField label="Clicks, at most" {...bind("maxClicks")} />
      <div className="max-sm:basis-full sm:mt-9">
        <Checkbox
          label="Never clicked"
          checked={search.maxClicks === 0}
          onChange={(never) => onChange({ minClicks: undefined, maxClicks: never ? 0 : undefined })}
        />
      </div>
    </div>
  );
}
