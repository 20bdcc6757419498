import { useClient } from "urql";
import { showToast, showUndoToast } from "@/components/toasts";
import { formatLinkCount } from "@/lib/format";
import { type BatchOutcome, runBatches } from "./batch";
import { PurgeMutation, RestoreMutation, SetEnabledMutation, TagMutation, TrashMutation } from "./mutations";

function report(ids: string[], { done, failure }: BatchOutcome, verb: string, undo?: () => void) {
  const title = `${formatLinkCount(done.length)} ${verb}`;
  if (done.length > 0 && undo) showUndoToast(title, undo);
  else if (done.length > 0) showToast(title);
  if (failure) showToast(`${formatLinkCount(ids.length - done.length)} could not be ${verb}`, failure);
}

/** For a dialog, which shows the failure itself. */
function reportDone({ done, failure }: BatchOutcome, verb: string): string | undefined {
  report(done, { done }, verb);
  return failure;
}

/** Bulk actions on links. `onRemoved` is called with the ids that are no longer in the list. */
export function useLinkActions(onRemoved: (ids: string[]) => void) {
  const client = useClient();

  async function restore(all: string[]) {
    const outcome = await runBatches(all, (ids) => client.mutation(RestoreMutation, { ids }));
    report(all, outcome, "restored");
    onRemoved(outcome.done);
  }

  return {
    restore,
    async trash(all: string[]) {
      const outcome = await runBatches(all, (ids) => client.mutation(TrashMutation, { ids }));
      report(all, outcome, "moved to the trash", () => restore(outcome.done));
      onRemoved(outcome.done);
    },
    async setEnabled(all: string[], enabled: boolean) {
      const outcome = await runBatches(all, (ids) => client.mutation(SetEnabledMutation, { ids, enabled }));
      report(all, outcome, enabled ? "switched on" : "switched off");
    },
    async tag(all: string[], add: string[], remove: string[]) {
      const outcome = await runBatches(all, (ids) => client.mutation(TagMutation, { ids, add, remove }));
      // A link that loses a tag may no longer match the filter, and must not stay selected while hidden.
      if (remove.length > 0) onRemoved(outcome.done);
      return reportDone(outcome, "updated");
    },
    async purge(all: string[]) {
      const outcome = await runBatches(all, (ids) => client.mutation(PurgeMutation, { ids }));
      onRemoved(outcome.done);
      return reportDone(outcome, "deleted for good");
    },
  };
}

export type LinkActions = ReturnType<typeof useLinkActions>;
