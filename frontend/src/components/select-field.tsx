import { ChevronDown } from "lucide-react";
import { classNames } from "@/lib/class-names";
import { Field } from "./field";

type Props<Value> = {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
  hint?: string;
  error?: string;
};

/** A select for forms. A toolbar has `Select`. */
export function SelectField<Value extends string | number>(props: Props<Value>) {
  const { label, value, options, onChange, hint, error } = props;
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => (
        <div className="relative">
          <select
            {...control}
            value={value}
            className={classNames(
              "h-10 w-full appearance-none truncate rounded-control border border-line-strong bg-surface",
              "ps-3 pe-9 text-lead -outline-offset-1 aria-invalid:border-danger sm:text-body",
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
          <ChevronDown className="pointer-events-none absolute end-3 top-3 size-4 text-ink-subtle" />
        </div>
      )}
    </Field>
  );
}
