import { ChevronDown } from "lucide-react";
import { useId } from "react";
import { classNames } from "@/lib/class-names";
import { FieldMessage } from "./field-message";

type Props<Value> = {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
  hint?: string;
  error?: string;
};

/** A select for forms, with the same layout as `TextField`. */
export function SelectField<Value extends string | number>(props: Props<Value>) {
  const { label, value, options, onChange, hint, error } = props;
  const id = useId();
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <div className="relative">
        <select
          id={id}
          value={value}
          aria-invalid={error ? true : undefined}
          aria-describedby={error || hint ? `${id}-note` : undefined}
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
      <FieldMessage id={`${id}-note`} hint={hint} error={error} />
    </div>
  );
}
