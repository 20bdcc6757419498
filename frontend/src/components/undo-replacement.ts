import type { Client } from "urql";
import { graphql } from "@/lib/api/graphql";
import { errorMessageOf } from "@/lib/api/use-submit";
import { formatLinkCount } from "@/lib/format";
import { showToast } from "./toasts";

const UndoMutation = graphql(`
  mutation UndoReplacement($replacementId: ID!) {
    payload: linksReplaceUndo(replacementId: $replacementId) { changed skipped userErrors { field message } }
  }
`);

/** Undoes a find and replace, and shows the counts in a toast. Resolves to an error message on failure. */
export async function undoReplacement(client: Client, replacementId: string): Promise<string | undefined> {
  const result = await client.mutation(UndoMutation, { replacementId });
  const failure = errorMessageOf(result);
  if (failure || !result.data) return failure;
  const { changed, skipped } = result.data.payload;
  showToast(
    changed > 0 ? `Replacement undone in ${formatLinkCount(changed)}` : "Nothing was left to undo",
    skipped > 0
      ? `${formatLinkCount(skipped)} left alone: changed since, or the old destination is no longer allowed.`
      : undefined,
  );
}
