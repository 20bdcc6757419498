import { useRef } from "react";
import { useClient } from "urql";
import { showToast, showUndoToast } from "@/components/toasts";
import { inOrder } from "@/lib/api/pending-mutations";
import { type Workspace, workspaceLabel } from "@/lib/workspace";
import { type BatchCall, runBatches } from "./batch";
import { listCodes, type NamedLink, subjectOf } from "./link-names";
import {
  MoveMutation,
  PurgeMutation,
  RestoreMutation,
  SetArchivedMutation,
  SetEnabledMutation,
  TagMutation,
  TrashMutation,
} from "./mutations";

type Outcome = { done: NamedLink[]; failed: NamedLink[]; failure?: string };

/** The changes that take a link from one view of the list to another. */
const viewChanges = {
  trash: { verb: "moved to the trash", opposite: "restore", ifFailed: "" },
  restore: { verb: "restored", opposite: "trash", ifFailed: "Still in the trash." },
  archive: { verb: "archived", opposite: "unarchive", ifFailed: "" },
  unarchive: { verb: "unarchived", opposite: "archive", ifFailed: "Still archived." },
} as const;

type ViewChange = keyof typeof viewChanges;

async function run(links: NamedLink[], call: BatchCall): Promise<Outcome> {
  const ids = links.map(({ id }) => id);
  const { done, failure } = await runBatches(ids, call);
  const succeeded = new Set(done);
  return {
    done: links.filter(({ id }) => succeeded.has(id)),
    failed: links.filter(({ id }) => !succeeded.has(id)),
    failure,
  };
}

function reportDone({ done }: Outcome, verb: string, undo?: () => void) {
  if (done.length === 0) return;
  const title = `${subjectOf(done)} ${verb}`;
  if (undo) showUndoToast(title, undo, listCodes(done));
  else showToast(title, listCodes(done));
}

function reportFailed({ failed, failure }: Outcome, verb: string, consequence?: string) {
  if (failed.length === 0) return;
  const sentences = [listCodes(failed), consequence, failure].filter(Boolean);
  showToast(`${subjectOf(failed)} could not be ${verb}`, sentences.join(" "));
}

/** Actions on one link or many. `onRemoved` is called with the links that may have left the list. */
export function useLinkActions(onRemoved: (links: NamedLink[]) => void) {
  const client = useClient();
  const pending = useRef(new Set<string>());

  const calls: Record<ViewChange, BatchCall> = {
    trash: (ids) => client.mutation(TrashMutation, { ids }),
    restore: (ids) => client.mutation(RestoreMutation, { ids }),
    archive: (ids) => client.mutation(SetArchivedMutation, { ids, archived: true }),
    unarchive: (ids) => client.mutation(SetArchivedMutation, { ids, archived: false }),
  };

  async function changeView(kind: ViewChange, all: NamedLink[], { undoable } = { undoable: true }) {
    const { verb, opposite, ifFailed } = viewChanges[kind];
    // A second press before the answer would offer a second Undo for the same change.
    const keyOf = ({ id }: NamedLink) => `${kind} ${id}`;
    const links = all.filter((link) => !pending.current.has(keyOf(link)));
    for (const link of links) pending.current.add(keyOf(link));
    const outcome = await run(links, calls[kind]);
    for (const link of links) pending.current.delete(keyOf(link));

    const undo = () => changeView(opposite, outcome.done, { undoable: false });
    reportDone(outcome, verb, undoable ? undo : undefined);
    reportFailed(outcome, verb, ifFailed);
    if (outcome.done.length > 0) onRemoved(outcome.done);
  }

  return {
    changeView,
    async setEnabled(links: NamedLink[], enabled: boolean) {
      const verb = enabled ? "switched on" : "switched off";
      const outcome = await run(links, (ids) =>
        client.mutation(SetEnabledMutation, { ids, enabled }, inOrder),
      );
      reportDone(outcome, verb);
      reportFailed(outcome, verb);
    },
    /** `tag`, `moveTo` and `purge` resolve to the failure, which their dialog shows. */
    async tag(links: NamedLink[], add: string[], remove: string[]) {
      const outcome = await run(links, (ids) => client.mutation(TagMutation, { ids, add, remove }));
      // A link that loses a tag may no longer match the filter, and must not stay selected while hidden.
      if (remove.length > 0) onRemoved(outcome.done);
      reportDone(outcome, "updated");
      return outcome.failure;
    },
    async moveTo(links: NamedLink[], target: Workspace) {
      const outcome = await run(links, (ids) => client.mutation(MoveMutation, { ids, to: target.id }));
      if (outcome.done.length > 0) onRemoved(outcome.done);
      reportDone(outcome, `moved to ${workspaceLabel(target)}`);
      return outcome.failure;
    },
    async purge(links: NamedLink[]) {
      const outcome = await run(links, (ids) => client.mutation(PurgeMutation, { ids }));
      onRemoved(outcome.done);
      reportDone(outcome, "deleted for good");
      return outcome.failure;
    },
  };
}

export type LinkActions = ReturnType<typeof useLinkActions>;
