import { ChevronDown } from "lucide-react";
import { useId } from "react";
import { classNames } from "@/lib/class-names";

type Props<Value extends string> = {
  label: string;
  /** Makes it a field of a form: as wide as its column, with the label above. */
  field?: boolean;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
};

/** A native <select>, which works best on phones and needs no script. */
export function Select<Value extends string>({ label, field, value, options, onChange }: Props<Value>) {
  const id = useId();
  return (
    <div className="relative flex flex-col gap-1.5">
      <label htmlFor={id} className={field ? "font-medium" : "sr-only"}>
        {label}
      </label>
      <select
        id={id}
        value={value}
        className={classNames(
          "appearance-none truncate rounded-control border border-line-strong bg-surface ps-3 pe-8 hover:bg-sunken",
          field ? "h-10 max-sm:text-lead" : "h-9 font-medium shadow-card",
        )}
        onChange={(event) => {
          const option = options[event.target.selectedIndex];
          if (option) onChange(option.value);
        }}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown
        className={classNames(
          "pointer-events-none absolute end-2.5 size-4 text-ink-subtle",
          field ? "bottom-3" : "bottom-2.5",
        )}
      />
    </div>
  );
}
