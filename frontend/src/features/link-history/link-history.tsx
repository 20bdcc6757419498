import { useEffect, useRef, useState } from "react";
import { useClient, useQuery } from "urql";
import { ConfirmDialog } from "@/components/confirm-dialog";
import { type Cursor, CursorPager, pageArguments } from "@/components/cursor-pager";
import { LoadingState } from "@/components/loading-state";
import { Section, SectionRows } from "@/components/section";
import { undoReplacement } from "@/components/undo-replacement";
import { graphql } from "@/lib/api/graphql";
import { type LinkDetails, LinkDetailsFragment } from "@/lib/api/link-details";
import { errorMessageOf } from "@/lib/api/use-submit";
import { formatDateTime } from "@/lib/format";
import { useNow } from "@/lib/use-now";
import { EventFragment, EventRow, type LinkEvent } from "./event-row";

const HistoryQuery = graphql(
  `query LinkHistory($id: ID!, $first: Int, $after: String, $last: Int, $before: String) {
    link(id: $id) {
      id
      history(first: $first, after: $after, last: $last, before: $before) {
        nodes { ...HistoryEvent }
        pageInfo { hasPreviousPage hasNextPage startCursor endCursor }
      }
    }
  }`,
  [EventFragment],
);

const RevertMutation = graphql(
  `mutation RevertLink($id: ID!, $eventId: ID!) {
    payload: linkRevert(id: $id, eventId: $eventId) { link { ...LinkDetails } userErrors { field message } }
  }`,
  [LinkDetailsFragment],
);

const pageSize = 20;

export function LinkHistory({ link }: { link: LinkDetails }) {
  const client = useClient();
  const now = useNow();
  const [cursor, setCursor] = useState<Cursor>({});
  const [target, setTarget] = useState<LinkEvent>();
  const [undoing, setUndoing] = useState<string | null>(null);
  const [{ data, error }, reload] = useQuery({
    query: HistoryQuery,
    variables: { id: link.id, ...pageArguments(cursor, pageSize) },
    requestPolicy: "cache-and-network",
  });
  const history = data?.link?.history;

  // The header, or a reset in another window, can change the link while its history is open.
  const version = `${link.updatedAt} ${link.resetAt}`;
  const seen = useRef(version);
  useEffect(() => {
    if (seen.current !== version) reload();
    seen.current = version;
  }, [version, reload]);

  async function revert(eventId: string) {
    const failure = errorMessageOf(await client.mutation(RevertMutation, { id: link.id, eventId }));
    if (!failure) setCursor({});
    return failure;
  }

  const newest = history?.pageInfo.hasPreviousPage ? undefined : history?.nodes[0];
  return (
    <Section title="History" description="Who changed what, and when. The latest 1,000 changes are kept.">
      {history && !error ? (
        <>
          <SectionRows>
            {history.nodes.map((event) => (
              <EventRow
                key={event.id}
                event={event}
                now={now}
                onRevert={event === newest || link.trashedAt ? undefined : () => setTarget(event)}
                onUndo={() => setUndoing(event.replacementId)}
              />
            ))}
          </SectionRows>
          <CursorPager label="History pages" pageInfo={history.pageInfo} onPageChange={setCursor} />
        </>
      ) : (
        <LoadingState error={error} onRetry={reload} />
      )}
      {target && (
        <ConfirmDialog
          open
          onClose={() => setTarget(undefined)}
          title="Revert to this state?"
          description={
            "The link gets back the destinations, rules, settings, primary code and on/off " +
            `state that it had on ${formatDateTime(target.at)}. Codes added since keep working, ` +
            "and the password stays as it is."
          }
          action="Revert"
          onConfirm={() => revert(target.id)}
        />
      )}
      {undoing && (
        <ConfirmDialog
          open
          onClose={() => setUndoing(null)}
          title="Undo this replacement?"
          description={
            "Every link that it changed gets its destinations back, not only this one. Links " +
            "whose destinations were edited since are left alone."
          }
          action="Undo replacement"
          onConfirm={() => undoReplacement(client, undoing)}
        />
      )}
    </Section>
  );
}
