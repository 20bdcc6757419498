import { ChevronDown } from "lucide-react";
import { useId } from "react";
import { classNames } from "@/lib/class-names";

type Props<Value extends string> = {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
};

/** A select for toolbars, with no visible label. The native one works best on phones and needs no script. */
export function Select<Value extends string>({ label, value, options, onChange }: Props<Value>) {
  const id = useId();
  return (
    <div className="relative flex flex-col">
      <label htmlFor={id} className="sr-only">
        {label}
      </label>
      <select
        id={id}
        value={value}
        className={classNames(
          "appearance-none truncate rounded-control border border-line-strong bg-surface ps-3 pe-8 hover:bg-sunken",
          "h-9 font-medium shadow-card",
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
      <ChevronDown className="pointer-events-none absolute end-2.5 bottom-2.5 size-4 text-ink-subtle" />
    </div>
  );
}
