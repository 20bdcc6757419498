import { Switch as Base } from "@base-ui/react/switch";
import { classNames } from "@/lib/class-names";

type Props = { label: string; checked: boolean; tabIndex?: number; onChange: (checked: boolean) => void };

export function Switch({ label, checked, tabIndex = 0, onChange }: Props) {
  return (
    <Base.Root
      aria-label={label}
      checked={checked}
      tabIndex={tabIndex}
      onCheckedChange={(next) => onChange(next)}
      // The ::after box makes the target large enough for a finger.
      className={classNames(
        "relative flex h-5 w-9 shrink-0 cursor-pointer rounded-full bg-track p-0.5",
        "transition-colors after:absolute after:-inset-2 data-checked:bg-switch-on",
        "forced-colors:border",
      )}
    >
      <Base.Thumb
        className={classNames(
          "size-4 rounded-full bg-on-accent shadow-card data-checked:translate-x-4",
          "motion-safe:transition-transform forced-colors:border",
        )}
      />
    </Base.Root>
  );
}
