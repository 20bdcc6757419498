import type { ResultOf } from "gql.tada";
import type { Client } from "urql";
import { graphql } from "@/lib/api/graphql";
import { errorMessageOf } from "@/lib/api/use-submit";
import { displayUrl, formatLinkCount } from "@/lib/format";
import { showLastingToast, showToast } from "./toasts";

export const SkippedFragment = graphql(`
  fragment Skipped on ReplacePayload @_unmask { skipped skippedLinks { shortUrl reason } }
`);

const UndoMutation = graphql(
  `mutation UndoReplacement($replacementId: ID!, $requestKey: String) {
    payload: linksReplaceUndo(replacementId: $replacementId, requestKey: $requestKey) {
      changed ...Skipped userErrors { field message }
    }
  }`,
  [SkippedFragment],
);

/** Names the links that a replacement or its undoing left alone, by reason, until the message is dismissed. */
export function showSkippedLinks({ skipped, skippedLinks }: ResultOf<typeof SkippedFragment>): void {
  if (skipped === 0) return;
  const names = new Map<string, string[]>();
  for (const { shortUrl, reason } of skippedLinks) {
    names.set(reason, [...(names.get(reason) ?? []), shortUrl ? displayUrl(shortUrl) : "A deleted link"]);
  }
  const lines = [...names].map(([reason, links]) => `${links.join(", ")}: ${reason}`);
  if (skipped > skippedLinks.length)
    lines.push(`And ${formatLinkCount(skipped - skippedLinks.length)} more.`);
  showLastingToast(`${formatLinkCount(skipped)} left alone`, lines.join("\n"));
}

/** Undoes a find and replace, and shows the result in toasts. Resolves to an error message on failure. */
export async function undoReplacement(client: Client, replacementId: string): Promise<string | undefined> {
  const result = await client.mutation(UndoMutation, { replacementId });
  const failure = errorMessageOf(result);
  if (failure || !result.data) return failure;
  const { payload } = result.data;
  showToast(
    payload.changed > 0
      ? `Replacement undone in ${formatLinkCount(payload.changed)}`
      : "Nothing was left to undo",
  );
  showSkippedLinks(payload);
}
