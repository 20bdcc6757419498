import { StickyNote } from "lucide-react";
import type { ComponentProps } from "react";
import { AccessIndicators } from "@/components/access-indicators";

type Props = { link: ComponentProps<typeof AccessIndicators>["link"] & { notes: string | null } };

const tooltipLength = 300;

/** Icons that show that a link has notes, a password, a cap, rules or a split. */
export function RowIndicators({ link }: Props) {
  const { notes } = link;
  return (
    <div className="flex shrink-0 items-center gap-2 empty:hidden">
      {notes && (
        <span title={notes.length > tooltipLength ? `${notes.slice(0, tooltipLength)}…` : notes}>
          <StickyNote className="size-3.5 text-ink-subtle" />
          <span className="sr-only">Has notes</span>
        </span>
      )}
      <AccessIndicators link={link} compact />
    </div>
  );
}
