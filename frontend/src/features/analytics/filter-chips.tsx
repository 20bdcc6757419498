import { Chip } from "@/components/chip";
import { activeFilters, type Filters, noFilters } from "./analytics-search";
import { dimensions, shareLabel } from "./dimensions";
import type { Report } from "./report";

type Props = { filters: Filters; report?: Report; onRemove: (removal: Filters) => void };

export function FilterChips({ filters, report, onRemove }: Props) {
  const active = activeFilters(filters);
  if (active.length === 0) return null;
  return (
    <div className="flex flex-wrap items-center gap-1.5 [&>span]:ring [&>span]:ring-line">
      {active.map(({ name, value }) => {
        const share = report?.current[name].find((each) => each.value === value);
        const shown = shareLabel(name, share ?? { value: value || null, label: value, other: false });
        const label = `${dimensions[name].one}: ${shown}`;
        return (
          <Chip
            key={name}
            removeLabel={`Remove filter ${label}`}
            onRemove={() => onRemove({ [name]: undefined })}
          >
            {label}
          </Chip>
        );
      })}
      {active.length > 1 && (
        <button
          type="button"
          className="h-6 rounded-md px-2 font-medium text-caption text-ink-muted hover:text-ink"
          onClick={() => onRemove(noFilters)}
        >
          Clear all
        </button>
      )}
    </div>
  );
}
