import type { ResultOf } from "gql.tada";
import { graphql } from "@/lib/api/graphql";

export const DeliveryFragment = graphql(`
  fragment Delivery on WebhookDelivery @_unmask {
    id eventId type state attempts createdAt lastAttemptAt nextAttemptAt body responseStatus responseBody error
    durationMs
  }
`);

export type Delivery = ResultOf<typeof DeliveryFragment>;

/** The outcome of the latest attempt, in a few words. */
export function describeAnswer({ attempts, responseStatus, error, durationMs }: Delivery): string {
  if (responseStatus !== null)
    return `HTTP ${responseStatus}${durationMs === null ? "" : ` in ${durationMs} ms`}`;
  return error || (attempts === 0 ? "Not tried yet" : "No answer");
}

/** Whether the latest attempt worked. A delivery's state does not say, because a replay may fail after a success. */
export function wasDelivered({ responseStatus }: Delivery): boolean {
  return responseStatus !== null && responseStatus >= 200 && responseStatus < 300;
}
