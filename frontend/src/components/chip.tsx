import { X } from "lucide-react";
import type { ReactNode } from "react";

type Props = { removeLabel: string; onRemove: () => void; children: ReactNode };

/** A selected value with a remove button. */
export function Chip({ removeLabel, onRemove, children }: Props) {
  return (
    <span className="flex h-6 min-w-0 max-w-full items-center rounded-md bg-sunken ps-2 font-medium text-caption">
      <bdi className="truncate">{children}</bdi>
      <button
        type="button"
        aria-label={removeLabel}
        className="grid size-6 shrink-0 place-items-center rounded-md text-ink-subtle -outline-offset-2 hover:text-ink"
        onClick={onRemove}
      >
        <X className="size-3.5" />
      </button>
    </span>
  );
}
