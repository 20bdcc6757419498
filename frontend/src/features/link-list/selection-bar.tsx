import {
  ArchiveRestore,
  type LucideIcon,
  Power,
  PowerOff,
  QrCode,
  Replace,
  Tags,
  Trash2,
  X,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/button";
import { Checkbox } from "@/components/checkbox";
import { classNames } from "@/lib/class-names";
import { formatCount } from "@/lib/format";
import type { DialogRequest } from "./list-dialog";
import type { LinkActions } from "./use-link-actions";
import type { Selection } from "./use-selection";

type Props = {
  selection: Selection;
  inTrash: boolean;
  actions: LinkActions;
  onOpenDialog: (request: DialogRequest) => void;
  onClear: () => void;
  /** Shown beside the count. */
  children: ReactNode;
};

/** Always rendered at the same height, so that selecting does not shift the rows. */
export function SelectionBar({ selection, inTrash, actions, onOpenDialog, onClear, children }: Props) {
  const ids = [...selection.ids];
  const wholePage = selection.pageIds.every((id) => selection.ids.has(id));
  const replace = (
    <Action icon={Replace} label="Find and replace" run={() => onOpenDialog({ kind: "replace", ids })} />
  );
  return (
    <div
      className={classNames(
        "sticky top-0 z-20 flex h-11 items-center gap-3 rounded-t-card border-b",
        "bg-surface ps-3 pe-1.5 sm:gap-4 sm:ps-4 sm:pe-2",
      )}
    >
      <Checkbox
        label="Select this page"
        hideLabel
        checked={wholePage}
        indeterminate={!wholePage && ids.length > 0}
        onChange={(checked) => (checked ? selection.set(selection.pageIds, true) : onClear())}
      />
      <div className="flex min-w-0 flex-1 items-center gap-1">
        <p
          aria-live="polite"
          className={ids.length > 0 ? "truncate font-medium" : "truncate text-caption text-ink-subtle"}
        >
          {ids.length > 0 ? `${formatCount(ids.length)} selected` : "Select links to change many at once"}
        </p>
        {children}
      </div>
      {ids.length === 0 && !inTrash && replace}
      {ids.length > 0 && (
        <fieldset aria-label="Selected links" className="-ms-2 flex shrink-0">
          {inTrash ? (
            <>
              <Action icon={ArchiveRestore} label="Restore" run={() => actions.restore(ids)} />
              <Action
                icon={Trash2}
                label="Delete for good"
                run={() => onOpenDialog({ kind: "purge", ids })}
              />
            </>
          ) : (
            <>
              <Action icon={Power} label="Switch on" run={() => actions.setEnabled(ids, true)} />
              <Action icon={PowerOff} label="Switch off" run={() => actions.setEnabled(ids, false)} />
              <Action icon={Tags} label="Tag" run={() => onOpenDialog({ kind: "tag", ids })} />
              {replace}
              <Action icon={QrCode} label="QR codes" run={() => onOpenDialog({ kind: "qr", ids })} />
              <Action icon={Trash2} label="Move to trash" run={() => actions.trash(ids)} />
            </>
          )}
          <IconButton icon={X} label="Clear the selection" className="max-sm:hidden" onClick={onClear} />
        </fieldset>
      )}
    </div>
  );
}

function Action({ icon: Icon, label, run }: { icon: LucideIcon; label: string; run: () => unknown }) {
  const [busy, setBusy] = useState(false);

  async function handleClick() {
    setBusy(true);
    await run();
    setBusy(false);
  }

  return (
    <Button
      variant="ghost"
      size="small"
      title={label}
      busy={busy}
      className="max-lg:px-2 max-sm:px-1.5"
      onClick={handleClick}
    >
      <Icon className="size-4" />
      <span className="max-lg:sr-only">{label}</span>
    </Button>
  );
}
