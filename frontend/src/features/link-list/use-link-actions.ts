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

/** Changes to any number of links. `onLeft` hears of those that have left the list. */
export function useLinkActions(onLeft: (ids: string[]) => void) {
  const client = useClient();

  async function restore(all: string[]) {
    const outcome = await runBatches(all, (ids) => client.mutation(RestoreMutation, { ids }));
    report(all, outcome, "restored");
    onLeft(outcome.done);
  }

  return {
    restore,
    async trash(all: string[]) {
      const outcome = await runBatches(all, (ids) => client.mutation(TrashMutation, { ids }));
      report(all, outcome, "moved to the trash", () => restore(outcome.done));
      onLeft(outcome.done);
    },
    async setEnabled(all: string[], enabled: boolean) {
      const outcome = await runBatches(all, (ids) => client.mutation(SetEnabledMutation, { ids, enabled }));
      report(all, outcome, enabled ? "switched on" : "switched off");
    },
    async tag(all: string[], add: string[], remove: string[]) {
      const outcome = await runBatches(all, (ids) => client.mutation(TagMutation, { ids, add, remove }));
      // Without a tag that the filter asks for, a link is out of sight and must not stay chosen.
      if (remove.length > 0) onLeft(outcome.done);
      return reportDone(outcome, "updated");
    },
    async purge(all: string[]) {
      const outcome = await runBatches(all, (ids) => client.mutation(PurgeMutation, { ids }));
      onLeft(outcome.done);
      return reportDone(outcome, "deleted for good");
    },
  };
}

export type LinkActions = ReturnType<typeof useLinkActions>;
