import { useEffect, useState } from "react";
import { type Client, useClient } from "urql";
import { ConfirmDialog } from "@/components/confirm-dialog";
import { Notice } from "@/components/notice";
import { describeError } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";
import { type LinkDetails, LinkDetailsFragment, LinkQuery } from "@/lib/api/link-details";
import { errorMessageOf } from "@/lib/api/use-submit";
import { formatDateTime } from "@/lib/format";
import { ChangeRow } from "./change-row";
import type { LinkEvent } from "./event-row";
import { type Change, revertChanges } from "./revert-changes";

const ChangesQuery = graphql(`
  query LinkChanges($id: ID!, $after: String) {
    link(id: $id) {
      id
      revision
      history(first: 25, after: $after) {
        nodes { id changes { field before after } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

const RevertMutation = graphql(
  `mutation RevertLink($id: ID!, $eventId: ID!, $revision: Int64) {
    payload: linkRevert(id: $id, eventId: $eventId, expectedRevision: $revision) {
      link { ...LinkDetails }
      userErrors { code field message }
    }
  }`,
  [LinkDetailsFragment],
);

type Preview = { revision: number; changes: Change[] } | { failure: string };

/** Reads the history back to the event, which may be on any page of it. */
async function loadPreview(client: Client, id: string, eventId: string): Promise<Preview> {
  const undone: Change[] = [];
  let revision: number | undefined;
  let after: string | null = null;
  do {
    const variables: { id: string; after: string | null } = { id, after };
    const { data, error } = await client.query(ChangesQuery, variables, { requestPolicy: "network-only" });
    if (error) return { failure: describeError(error) };
    if (!data?.link) break;
    revision ??= data.link.revision;
    const { nodes, pageInfo } = data.link.history;
    for (const event of nodes) {
      if (event.id === eventId) return { revision, changes: revertChanges(undone) };
      undone.push(...event.changes);
    }
    after = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (after);
  return { failure: "That state is not in the link’s history any more." };
}

type Props = { link: LinkDetails; event: LinkEvent; onReverted: () => void; onClose: () => void };

/** Lists all that a revert will change, and reverts only the revision that the list was made from. */
export function RevertDialog({ link, event, onReverted, onClose }: Props) {
  const client = useClient();
  const [preview, setPreview] = useState<Preview>();

  // After a refusal, the list is made again.
  useEffect(() => {
    if (preview) return;
    let wanted = true;
    void loadPreview(client, link.id, event.id).then((loaded) => wanted && setPreview(loaded));
    return () => {
      wanted = false;
    };
  }, [client, link.id, event.id, preview]);

  async function revert() {
    if (!preview || "failure" in preview) {
      setPreview(undefined);
      return "Nothing was reverted, because the changes could not be listed.";
    }
    const variables = { id: link.id, eventId: event.id, revision: preview.revision };
    const result = await client.mutation(RevertMutation, variables);
    if (result.data?.payload.userErrors[0]?.code === "STALE") {
      await client.query(LinkQuery, { id: link.id }, { requestPolicy: "network-only" });
      setPreview(undefined);
      return "The link was changed elsewhere, so nothing was reverted. Check the list again.";
    }
    const failure = errorMessageOf(result);
    if (!failure) onReverted();
    return failure;
  }

  return (
    <ConfirmDialog
      open
      wide
      onClose={onClose}
      title="Revert to this state?"
      description={
        `The link goes back to how it was on ${formatDateTime(event.at)}. ` +
        "Codes added since keep working. Channels and the password stay as they are."
      }
      action="Revert"
      waiting={!preview}
      onConfirm={revert}
    >
      <Changes preview={preview} />
    </ConfirmDialog>
  );
}

function Changes({ preview }: { preview?: Preview }) {
  if (!preview) return <Notice>Looking up what will change…</Notice>;
  if ("failure" in preview) return <Notice tone="danger">{preview.failure}</Notice>;
  if (preview.changes.length === 0) return <Notice>Nothing will change: the link is in that state.</Notice>;
  return (
    <dl className="flex flex-col gap-1.5 rounded-control border p-3">
      {preview.changes.map((change) => (
        <ChangeRow key={change.field} {...change} />
      ))}
    </dl>
  );
}
