import { useId } from "react";
import { classNames } from "@/lib/class-names";
import { FieldMessage } from "./field-message";

type Props = {
  label: string;
  names: readonly string[];
  /** Gives a button another text than its name. */
  textOf?: (name: string) => string;
  pressed: string[];
  error?: string;
  onToggle: (name: string) => void;
};

/** A choice shown as toggle buttons. */
export function ToggleChips({ label, names, textOf = String, pressed, error, onToggle }: Props) {
  const noteId = useId();
  if (names.length === 0) return null;
  return (
    <fieldset aria-describedby={error && noteId} className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1.5 font-medium">{label}</legend>
      <div className="flex flex-wrap gap-1.5">
        {names.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={pressed.includes(name)}
            onClick={() => onToggle(name)}
            className={classNames(
              "h-8 min-w-10 max-w-full truncate rounded-full border border-line-strong bg-surface px-3 font-medium",
              "hover:bg-sunken aria-pressed:border-accent aria-pressed:bg-accent aria-pressed:text-on-accent",
              "forced-colors:aria-pressed:underline",
            )}
          >
            <bdi>{textOf(name)}</bdi>
          </button>
        ))}
      </div>
      <FieldMessage id={noteId} error={error} />
    </fieldset>
  );
}
