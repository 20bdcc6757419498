import type { RefObject } from "react";
import { ConfirmDialog } from "@/components/confirm-dialog";
import { Dialog } from "@/components/dialog";
import { formatLinkCount } from "@/lib/format";
import { isFiltered, type ListSearch, toFilter } from "./list-search";
import { QrArchiveForm } from "./qr-archive-form";
import { ReplaceForm } from "./replace-form";
import { TagForm } from "./tag-form";
import type { LinkActions } from "./use-link-actions";

/** An action that opens a dialog before it runs. "replace" with empty `ids` applies to the whole list. */
export type DialogRequest = { kind: "tag" | "qr" | "replace" | "purge"; ids: string[] };

type Props = {
  request: DialogRequest;
  search: ListSearch;
  actions: LinkActions;
  /** Gets the focus on close, if the button that opened the dialog has unmounted. */
  returnTo: RefObject<HTMLElement | null>;
  onClose: () => void;
};

export default function ListDialog({ request: { kind, ids }, search, actions, returnTo, onClose }: Props) {
  const links = formatLinkCount(ids.length);
  const dialog = { open: true, onClose, finalFocus };

  // Focus the list directly. If it were returned, the dialog would focus a control in it, which may unmount too.
  function finalFocus() {
    returnTo.current?.focus({ preventScroll: true });
    return returnTo.current === null;
  }

  switch (kind) {
    case "tag":
      return (
        <Dialog {...dialog} title={`Tag ${links}`} description="Tags that you do not name stay as they are.">
          <TagForm onApply={(add, remove) => actions.tag(ids, add, remove)} onClose={onClose} />
        </Dialog>
      );
    case "qr":
      return (
        <Dialog
          {...dialog}
          title={`QR codes for ${links}`}
          description="One file for each link, in a ZIP. Scans are counted in each link’s “qr” channel."
        >
          <QrArchiveForm ids={ids} onClose={onClose} />
        </Dialog>
      );
    case "replace": {
      const listed = isFiltered(search) ? "the links that match your search and filters" : "all your links";
      const chosen = ids.length > 0;
      const target = chosen ? `the ${links} that you selected` : listed;
      return (
        <Dialog
          {...dialog}
          wide
          title="Find and replace"
          description={`In the destinations, fallbacks and rules of ${target}.`}
        >
          <ReplaceForm scope={chosen ? { ids } : { filter: toFilter(search) }} onClose={onClose} />
        </Dialog>
      );
    }
    case "purge":
      return (
        <ConfirmDialog
          {...dialog}
          title={`Delete ${links} for good?`}
          description="Clicks and history are deleted too. This cannot be undone."
          action="Delete for good"
          onConfirm={() => actions.purge(ids)}
        />
      );
  }
}
