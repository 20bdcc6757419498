import { parseColor } from "@/lib/brand-color";
import { classNames } from "@/lib/class-names";
import { Field } from "./field";

type Props = {
  label: string;
  value: string;
  hint?: string;
  /** What the picker shows while the text is no colour. */
  fallback?: string;
  error?: string;
  onChange: (value: string) => void;
};

/** A colour that is picked, or typed in hexadecimal. */
export function ColorField({ label, value, hint, fallback = "#000000", error, onChange }: Props) {
  const box = "h-10 rounded-control border border-line-strong bg-surface -outline-offset-1";
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => (
        <div className="flex gap-2">
          <input
            type="color"
            aria-label={`Pick the ${label.toLowerCase()}`}
            value={parseColor(value) ?? fallback}
            className={classNames(box, "w-10 shrink-0 cursor-pointer p-1")}
            onChange={({ target }) => onChange(target.value)}
          />
          <input
            {...control}
            value={value}
            spellCheck={false}
            autoComplete="off"
            className={classNames(
              box,
              "w-full min-w-0 px-3 text-lead aria-invalid:border-danger sm:text-body",
            )}
            onChange={({ target }) => onChange(target.value)}
          />
        </div>
      )}
    </Field>
  );
}
