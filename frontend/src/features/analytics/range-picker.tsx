import { type Ref, useId } from "react";
import { classNames } from "@/lib/class-names";
import { type RangeId, rangeIds } from "./analytics-search";
import { ranges } from "./ranges";

type Props = { value: RangeId; onChange: (range: RangeId) => void; ref: Ref<HTMLInputElement> };

/** `ref` is the chosen option. */
export function RangePicker({ value, onChange, ref }: Props) {
  const name = useId();
  return (
    <fieldset
      aria-label="Range"
      className="flex h-9 rounded-control bg-sunken p-0.5 ring ring-line ring-inset"
    >
      {rangeIds.map((id) => (
        <span
          key={id}
          className={classNames(
            "relative grid place-items-center rounded-md px-2.5 font-medium text-ink-muted",
            "hover:text-ink has-checked:bg-surface has-checked:text-ink has-checked:shadow-card",
            "has-checked:ring has-checked:ring-line-strong sm:px-3",
          )}
        >
          <span aria-hidden className="sm:hidden">
            {ranges[id].short}
          </span>
          <span aria-hidden className="max-sm:hidden">
            {ranges[id].label}
          </span>
          <input
            ref={id === value ? ref : undefined}
            type="radio"
            name={name}
            aria-label={ranges[id].label}
            checked={id === value}
            onChange={() => onChange(id)}
            className="absolute inset-0 cursor-pointer appearance-none rounded-md outline-offset-0"
          />
        </span>
      ))}
    </fieldset>
  );
}
