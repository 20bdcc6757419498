import { X } from "lucide-react";
import type { ReactNode } from "react";
import { classNames } from "@/lib/class-names";
import { type TagColor, tagColorClasses } from "./tag-chip";

type Props = { removeLabel: string; onRemove: () => void; color?: TagColor; children: ReactNode };

/** A selected value with a remove button. A tag passes its `color`. */
export function Chip({ removeLabel, onRemove, color, children }: Props) {
  return (
    <span
      className={classNames(
        "flex h-6 min-w-0 max-w-full items-center rounded-md ps-2 font-medium text-caption",
        color ? tagColorClasses[color] : "bg-sunken",
      )}
    >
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
