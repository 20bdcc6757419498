import { Link } from "@tanstack/react-router";
import { Archive, ArchiveRestore, CopyPlus, Trash2, Undo2 } from "lucide-react";
import { useState } from "react";
import { useClient } from "urql";
import { Button, buttonClass } from "@/components/button";
import { ConfirmDialog } from "@/components/confirm-dialog";
import { Switch } from "@/components/switch";
import { showToast } from "@/components/toasts";
import { graphql } from "@/lib/api/graphql";
import type { LinkDetails } from "@/lib/api/link-details";
import { inOrder } from "@/lib/api/pending-mutations";
import { errorMessageOf } from "@/lib/api/use-submit";
import { useWorkspace } from "@/lib/workspace";
import { MoveButton } from "./move-button";
import { useArchive } from "./use-archive";

const SwitchMutation = graphql(`
  mutation SwitchLink($id: ID!, $enabled: Boolean!) {
    payload: linkSetEnabled(id: $id, enabled: $enabled) {
      link { id enabled status revision updatedAt }
      userErrors { field message }
    }
  }
`);

const TrashMutation = graphql(`
  mutation TrashLink($id: ID!) {
    payload: linkTrash(id: $id) { link { id status trashedAt revision updatedAt } userErrors { field message } }
  }
`);

const RestoreMutation = graphql(`
  mutation RestoreLink($id: ID!) {
    payload: linkRestore(id: $id) {
      link { id status blockReason trashedAt revision updatedAt }
      userErrors { field message }
    }
  }
`);

const PurgeMutation = graphql(`
  mutation PurgeLink($id: ID!) {
    payload: linkPurge(id: $id) { userErrors { field message } }
  }
`);

export function LinkActions({ link, onPurged }: { link: LinkDetails; onPurged: () => void }) {
  const client = useClient();
  const [busy, setBusy] = useState(false);
  const [confirming, setConfirming] = useState(false);
  const { id, code } = link;
  const trashed = link.trashedAt !== null;
  const TrashIcon = trashed ? Undo2 : Trash2;
  const ArchiveIcon = link.archived ? ArchiveRestore : Archive;
  const archive = useArchive(link);
  const reuser = useWorkspace().personal ? "you" : "this team";
  const codesAfterPurge =
    link.status === "BLOCKED"
      ? `If an admin blocked this link, nobody can reuse its codes, not even ${reuser}.`
      : `Only ${reuser} can reuse its codes. If it has been reported, nobody can.`;

  async function setEnabled(enabled: boolean) {
    const failure = errorMessageOf(await client.mutation(SwitchMutation, { id, enabled }, inOrder));
    if (failure) showToast(`Could not switch ${code} ${enabled ? "on" : "off"}`, failure);
  }

  async function trashOrRestore() {
    setBusy(true);
    const failure = errorMessageOf(await client.mutation(trashed ? RestoreMutation : TrashMutation, { id }));
    setBusy(false);
    if (failure) showToast(trashed ? `Could not restore ${code}` : `Could not trash ${code}`, failure);
  }

  async function purge() {
    const failure = errorMessageOf(await client.mutation(PurgeMutation, { id }));
    if (!failure) onPurged();
    return failure;
  }

  return (
    <div className="flex flex-wrap items-center gap-2">
      {!trashed && (
        <div className="me-3 flex items-center gap-2.5 font-medium">
          <Switch label={`Enable ${code}`} checked={link.enabled} onChange={setEnabled} />
          <span aria-hidden className="w-6">
            {link.enabled ? "On" : "Off"}
          </span>
        </div>
      )}
      <Link to="/" search={{ duplicate: id }} className={buttonClass()}>
        <CopyPlus className="size-4" />
        <span className="max-sm:sr-only">Duplicate</span>
      </Link>
      {!trashed && (
        <Button busy={archive.busy} onClick={archive.toggle}>
          <ArchiveIcon className="size-4" />
          <span className="max-sm:sr-only">{link.archived ? "Unarchive" : "Archive"}</span>
        </Button>
      )}
      <MoveButton id={id} code={code} />
      {/* One button both trashes and restores, so that it keeps the focus. */}
      <Button busy={busy} onClick={trashOrRestore}>
        <TrashIcon className="size-4" />
        {trashed ? "Restore" : "Move to trash"}
      </Button>
      {trashed && (
        <Button className="text-danger" onClick={() => setConfirming(true)}>
          Delete for good
        </Button>
      )}
      <ConfirmDialog
        open={confirming}
        onClose={() => setConfirming(false)}
        title={`Delete ${code} for good?`}
        description={`Its clicks and history go with it, and this cannot be undone. ${codesAfterPurge}`}
        action="Delete for good"
        onConfirm={purge}
      />
    </div>
  );
}
