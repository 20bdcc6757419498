import { Send } from "lucide-react";
import { useState } from "react";
import { useClient, useQuery } from "urql";
import { type Cursor, CursorPager, pageArguments } from "@/components/cursor-pager";
import { EmptyState } from "@/components/empty-state";
import { LoadingState } from "@/components/loading-state";
import { Section, SectionRows } from "@/components/section";
import { Select } from "@/components/select";
import type { Task } from "@/components/tasks/task";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import { refreshQuietly } from "@/lib/api/use-followed-query";
import { formatCount } from "@/lib/format";
import { useNow } from "@/lib/use-now";
import { usePolling } from "@/lib/use-polling";
import { DeliveryFragment } from "./delivery";
import { DeliveryRow } from "./delivery-row";
import { type Webhook, WebhookFragment } from "./webhook";

// It selects the webhook too, so that polling keeps the whole page current.
const DeliveriesQuery = graphql(
  `query WebhookDeliveries(
    $id: ID!, $state: WebhookDeliveryState, $first: Int, $after: String, $last: Int, $before: String
  ) {
    webhook(id: $id) {
      ...WebhookDetails
      pending: deliveries(first: 1, state: PENDING) { totalCount }
      failed: deliveries(first: 1, state: FAILED) { totalCount }
      deliveries(state: $state, first: $first, after: $after, last: $last, before: $before) {
        nodes { ...Delivery }
        pageInfo { hasPreviousPage hasNextPage startCursor endCursor }
      }
    }
  }`,
  [WebhookFragment, DeliveryFragment],
);

const ReplayFailedMutation = graphql(`
  mutation ReplayFailedDeliveries($id: ID!) { payload: webhookReplayFailed(id: $id) { userErrors { field message } } }
`);

const pageSize = 20;

const filters = [
  { value: "ALL", label: "All deliveries" },
  { value: "PENDING", label: "Pending" },
  { value: "FAILED", label: "Failed" },
  { value: "DELIVERED", label: "Delivered" },
] as const;

export function Deliveries({ webhook: { id, state } }: { webhook: Webhook }) {
  const client = useClient();
  const now = useNow();
  const [filter, setFilter] = useState<(typeof filters)[number]["value"]>("ALL");
  const [cursor, setCursor] = useState<Cursor>({});
  const variables = { id, state: filter === "ALL" ? undefined : filter, ...pageArguments(cursor, pageSize) };
  const [{ data, error }, reload] = useQuery({
    query: DeliveriesQuery,
    variables,
    requestPolicy: "cache-and-network",
  });
  const deliveries = data?.webhook?.deliveries;
  const pending = data?.webhook?.pending.totalCount ?? 0;
  const failed = data?.webhook?.failed.totalCount ?? 0;
  const active = state === "ACTIVE";
  usePolling(() => refreshQuietly(client, DeliveriesQuery, variables), pending > 0 && active ? 2_000 : 5_000);
  // A replay has emptied a later page.
  if (deliveries?.nodes.length === 0 && (cursor.after || cursor.before)) setCursor({});

  const replayFailed: Task = {
    run: () => client.mutation(ReplayFailedMutation, { id }),
    successMessage: "Queued again",
    successDetail: active ? "They are being sent now." : "They will be sent when the webhook is switched on.",
  };

  return (
    <Section
      title="Deliveries"
      description={`Newest first. ${formatCount(pending)} pending, ${formatCount(failed)} failed.`}
      action={
        <div className="flex flex-wrap gap-2">
          {failed + pending > 0 && (
            <TaskButton task={replayFailed} size="medium">
              {failed > 0 ? "Replay all failed" : "Retry now"}
            </TaskButton>
          )}
          <Select
            label="Show"
            options={filters}
            value={filter}
            onChange={(value) => {
              setFilter(value);
              setCursor({});
            }}
          />
        </div>
      }
    >
      {!deliveries || error ? (
        <LoadingState error={error} onRetry={reload} />
      ) : deliveries.nodes.length === 0 ? (
        <div className="border-t">
          <EmptyState
            icon={Send}
            title={filter === "ALL" ? "No deliveries yet" : `No ${filter.toLowerCase()} deliveries`}
            description={
              filter === "ALL" ? "Send a test, or change a link." : "Choose All deliveries to see the rest."
            }
          />
        </div>
      ) : (
        <>
          <SectionRows>
            {deliveries.nodes.map((delivery) => (
              <DeliveryRow key={delivery.id} delivery={delivery} now={now} />
            ))}
          </SectionRows>
          <CursorPager label="Pages of deliveries" pageInfo={deliveries.pageInfo} onPageChange={setCursor} />
        </>
      )}
    </Section>
  );
}
