import { Check, Minus } from "lucide-react";
import { classNames } from "@/lib/class-names";

type Props = {
  label: string;
  /** A line below the label. */
  note?: string;
  hideLabel?: boolean;
  checked: boolean;
  /** For a group in which only some items are checked. */
  indeterminate?: boolean;
  tabIndex?: number;
  onChange: (checked: boolean, press: { shiftKey: boolean }) => void;
};

export function Checkbox(props: Props) {
  const { label, note, hideLabel, checked, indeterminate = false, tabIndex, onChange } = props;
  const Mark = indeterminate ? Minus : Check;
  return (
    <label
      className={classNames(
        "relative flex cursor-pointer items-start gap-2",
        "has-disabled:cursor-default has-disabled:opacity-60",
      )}
    >
      <span className="relative mt-0.5 grid size-4 shrink-0 place-items-center">
        <input
          type="checkbox"
          ref={(input) => {
            if (input) input.indeterminate = indeterminate;
          }}
          checked={checked}
          tabIndex={tabIndex}
          onChange={({ target, nativeEvent }) =>
            onChange(target.checked, { shiftKey: nativeEvent instanceof MouseEvent && nativeEvent.shiftKey })
          }
          // The ::after box makes the target large enough for a finger.
          className={classNames(
            "absolute inset-0 cursor-[inherit] appearance-none rounded-sm border border-track",
            "bg-surface after:absolute after:-inset-2 checked:border-accent checked:bg-accent",
            "indeterminate:border-accent indeterminate:bg-accent",
          )}
        />
        {(checked || indeterminate) && (
          <Mark strokeWidth={3.5} className="pointer-events-none relative size-3 text-on-accent" />
        )}
      </span>
      <span className={classNames(hideLabel ? "sr-only" : "min-w-0", note && "font-medium")}>
        {label}
        {note && <span className="block font-normal text-caption text-ink-subtle"> {note}</span>}
      </span>
    </label>
  );
}
