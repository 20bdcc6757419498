import type { ResultOf } from "gql.tada";
import {
  ArchiveRestore,
  Eraser,
  FolderInput,
  type LucideIcon,
  Pencil,
  Plus,
  Split,
  Trash2,
  Undo2,
} from "lucide-react";
import { Button } from "@/components/button";
import { RelativeTime } from "@/components/relative-time";
import { graphql } from "@/lib/api/graphql";
import { listChannelsOnce } from "./added-channels";
import { ChangeRow } from "./change-row";

export const EventFragment = graphql(`
  fragment HistoryEvent on LinkEvent @_unmask {
    id kind at username tokenName replacementId
    changes { field before after }
  }
`);

export type LinkEvent = ResultOf<typeof EventFragment>;

const kinds: Record<LinkEvent["kind"], { icon: LucideIcon; label: string }> = {
  CREATED: { icon: Plus, label: "Created" },
  UPDATED: { icon: Pencil, label: "Edited" },
  CODES_ADDED: { icon: Split, label: "Codes added" },
  TRASHED: { icon: Trash2, label: "Moved to the trash" },
  RESTORED: { icon: ArchiveRestore, label: "Restored" },
  REVERTED: { icon: Undo2, label: "Reverted" },
  STATS_RESET: { icon: Eraser, label: "Statistics reset" },
  MOVED: { icon: FolderInput, label: "Moved from another workspace" },
};

type Props = { event: LinkEvent; now: number; onRevert?: () => void; onUndo?: () => void };

export function EventRow({ event, now, onRevert, onUndo }: Props) {
  // A newer server may know more kinds.
  const { icon: Icon, label } = kinds[event.kind] ?? kinds.UPDATED;
  return (
    <li className="grid grid-cols-[auto_minmax(0,1fr)_auto] items-center gap-x-3">
      <span className="grid size-8 place-items-center rounded-full bg-sunken text-ink-muted">
        <Icon className="size-4" />
      </span>
      <div className="wrap-anywhere">
        <p className="font-medium">{event.replacementId ? "Edited by find and replace" : label}</p>
        <p className="text-caption text-ink-subtle">
          <RelativeTime instant={event.at} now={now} /> by <bdi>{event.username}</bdi>
          {event.tokenName && (
            <>
              {" "}
              with the token <bdi className="font-medium">{event.tokenName}</bdi>
            </>
          )}
        </p>
      </div>
      {/* Reverting cannot restore clicks, so a statistics reset has no Revert button. */}
      {onRevert && event.kind !== "STATS_RESET" && (
        <Button size="small" onClick={onRevert}>
          <span>
            Revert<span className="max-sm:sr-only"> to this</span>
          </span>
        </Button>
      )}
      {event.changes.length > 0 && (
        <dl className="col-span-2 col-start-2 mt-2 flex flex-col gap-1.5">
          {listChannelsOnce(event.changes).map((change) => (
            <ChangeRow key={`${change.field} ${change.after}`} {...change} />
          ))}
        </dl>
      )}
      {onUndo && event.replacementId && (
        <div className="col-span-2 col-start-2 mt-2">
          <Button size="small" onClick={onUndo}>
            <Undo2 className="size-4" />
            Undo this replacement
          </Button>
        </div>
      )}
    </li>
  );
}
