import { ChevronDown } from "lucide-react";

type Props<Value extends string> = {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
};

/** The browser's own list: the best one on a phone, and it costs no script. */
export function Select<Value extends string>({ label, value, options, onChange }: Props<Value>) {
  return (
    <div className="relative">
      <select
        aria-label={label}
        value={value}
        className="h-9 appearance-none rounded-control border border-line-strong bg-surface ps-3 pe-8 font-medium shadow-card hover:bg-sunken"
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
      <ChevronDown className="pointer-events-none absolute end-2.5 top-2.5 size-4 text-ink-subtle" />
    </div>
  );
}
