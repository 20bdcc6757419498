import { Checkbox } from "@/components/checkbox";
import { SelectField } from "@/components/select-field";
import { TagInput } from "@/components/tag-input";
import { useDomains } from "@/lib/api/use-domains";
import { useWorkspace } from "@/lib/workspace";
import { ClicksFilter } from "./clicks-filter";
import { CreatorFilter } from "./creator-filter";
import { DayField } from "./day-field";
import { type ChangeSearch, joinTags, type ListSearch, splitTags, statuses } from "./list-search";

const statusOptions = [{ value: "any", label: "Any" }, ...statuses] as const;

export function FilterPanel({ search, onChange }: { search: ListSearch; onChange: ChangeSearch }) {
  // The URL may name a domain that has since been removed.
  const hosts = [...new Set([...useDomains().map(({ host }) => host), search.domain ?? []].flat())];
  const byCreator = !useWorkspace().personal || search.creator !== undefined;
  return (
    <fieldset
      aria-label="Filters"
      className="card grid min-w-0 gap-3 p-3 sm:grid-cols-2 sm:p-4 lg:grid-cols-4"
    >
      <div className={byCreator ? "min-w-0" : "min-w-0 sm:col-span-2"}>
        <TagInput
          label="Tagged"
          placeholder="Any tags"
          value={splitTags(search.tags)}
          onChange={(tags) => onChange({ tags: joinTags(tags) })}
        />
      </div>
      {byCreator && <CreatorFilter search={search} onChange={onChange} />}
      <div className={hosts.length > 1 ? undefined : "sm:col-span-2"}>
        <SelectField
          label="Status"
          value={search.status ?? "any"}
          options={statusOptions}
          onChange={(status) => onChange({ status: status === "any" ? undefined : status })}
        />
      </div>
      {hosts.length > 1 && (
        <div>
          <SelectField
            label="Domain"
            value={search.domain ?? ""}
            options={[{ value: "", label: "Any" }, ...hosts.map((host) => ({ value: host, label: host }))]}
            onChange={(domain) => onChange({ domain: domain || undefined })}
          />
        </div>
      )}
      <DayField label="Created from" value={search.from} onChange={(from) => onChange({ from })} />
      <DayField label="Created until" value={search.to} onChange={(to) => onChange({ to })} />
      <ClicksFilter search={search} onChange={onChange} />
      <div className="col-span-full">
        <Checkbox
          label="Only broken links"
          checked={search.health === "broken"}
          onChange={(checked) => onChange({ health: checked ? "broken" : undefined })}
        />
      </div>
    </fieldset>
  );
}
