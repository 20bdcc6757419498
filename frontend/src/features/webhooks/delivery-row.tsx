import { useId, useState } from "react";
import { useClient } from "urql";
import { Badge } from "@/components/badge";
import { Button } from "@/components/button";
import { RelativeTime } from "@/components/relative-time";
import { focusSectionOnUnmount, RowMeta, RowTitle } from "@/components/row";
import { Snippet } from "@/components/snippet";
import { showToast } from "@/components/toasts";
import { graphql } from "@/lib/api/graphql";
import { errorMessageOf } from "@/lib/api/use-submit";
import { formatCountOf, formatDateTime } from "@/lib/format";
import { type Delivery, DeliveryFragment, describeAnswer, wasDelivered } from "./delivery";

const ReplayMutation = graphql(
  `mutation ReplayDelivery($id: ID!) {
    payload: webhookReplay(deliveryId: $id) { delivery { ...Delivery } userErrors { field message } }
  }`,
  [DeliveryFragment],
);

const badges = {
  PENDING: <Badge tone="warning">Pending</Badge>,
  DELIVERED: <Badge tone="success">Delivered</Badge>,
  FAILED: <Badge tone="danger">Failed</Badge>,
};

export function DeliveryRow({ delivery, now }: { delivery: Delivery; now: number }) {
  const { id, type, state, attempts, createdAt, nextAttemptAt } = delivery;
  const client = useClient();
  const panelId = useId();
  const [open, setOpen] = useState(false);
  const [busy, setBusy] = useState(false);

  async function replay() {
    setBusy(true);
    const result = await client.mutation(ReplayMutation, { id });
    setBusy(false);
    const replayed = result.data?.payload.delivery;
    if (!replayed) showToast("That did not work", errorMessageOf(result));
    else
      showToast(wasDelivered(replayed) ? "Delivered again" : "The replay failed", describeAnswer(replayed));
  }

  return (
    <li ref={focusSectionOnUnmount} className="flex flex-wrap items-center gap-x-6 gap-y-3">
      <div className="wrap-anywhere flex min-w-0 flex-1 basis-56 flex-col gap-1">
        <RowTitle>
          {type} {badges[state]}
        </RowTitle>
        <RowMeta>
          <RelativeTime instant={createdAt} now={now} /> · {describeAnswer(delivery)}
          {attempts > 0 && ` · ${formatCountOf(attempts, "attempt")}`}
          {state === "PENDING" && attempts > 0 && nextAttemptAt && (
            <NextAttempt at={nextAttemptAt} now={now} />
          )}
        </RowMeta>
      </div>
      <div className="flex gap-2">
        <Button size="small" aria-expanded={open} aria-controls={panelId} onClick={() => setOpen(!open)}>
          Details
        </Button>
        <Button size="small" busy={busy} onClick={replay}>
          Replay
        </Button>
      </div>
      <div id={panelId} hidden={!open} className="flex w-full min-w-0 flex-col gap-3">
        {open && <DeliveryDetails delivery={delivery} />}
      </div>
    </li>
  );
}

function NextAttempt({ at, now }: { at: string; now: number }) {
  if (Date.parse(at) - now < 60_000) return " · Next try soon";
  return (
    <>
      {" · Next try "}
      <RelativeTime instant={at} now={now} />
    </>
  );
}

function DeliveryDetails({ delivery }: { delivery: Delivery }) {
  const { eventId, body, lastAttemptAt, responseStatus, responseBody } = delivery;
  return (
    <>
      <RowMeta>
        Event id <code className="wrap-anywhere">{eventId}</code>
        {lastAttemptAt && ` · Last tried ${formatDateTime(lastAttemptAt)}`}
      </RowMeta>
      {/* Not reformatted, because the signature is of exactly these bytes. */}
      <Snippet label="Body sent" text={body} />
      {responseBody && <Snippet label="Answer" text={responseBody} />}
      {!responseBody && responseStatus !== null && (
        <p className="text-ink-muted">
          The answer’s text was empty, or was not kept because the address is not public.
        </p>
      )}
    </>
  );
}
