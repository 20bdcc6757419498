import { useId } from "react";
import { FieldMessage } from "@/components/field-message";
import { classNames } from "@/lib/class-names";

type Props = {
  label: string;
  options: readonly string[];
  nameOf?: (option: string) => string;
  value: string[];
  error?: string;
  onChange: (value: string[]) => void;
};

/** A multiple choice shown as toggle buttons. */
export function ToggleGroup({ label, options, nameOf = String, value, error, onChange }: Props) {
  const note = useId();
  return (
    <fieldset aria-describedby={error && note} className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1.5 font-medium">{label}</legend>
      <div className="flex flex-wrap gap-1.5">
        {options.map((option) => {
          const chosen = value.includes(option);
          return (
            <button
              key={option}
              type="button"
              aria-pressed={chosen}
              className={classNames(
                "h-8 rounded-full border border-line-strong bg-surface px-3 font-medium",
                "hover:bg-sunken aria-pressed:border-accent aria-pressed:bg-accent",
                "aria-pressed:text-on-accent forced-colors:aria-pressed:underline",
              )}
              onClick={() =>
                onChange(chosen ? value.filter((other) => other !== option) : [...value, option])
              }
            >
              {nameOf(option)}
            </button>
          );
        })}
      </div>
      <FieldMessage id={note} error={error} />
    </fieldset>
  );
}
