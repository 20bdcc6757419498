import type { ResultOf } from "gql.tada";
import { graphql } from "@/lib/api/graphql";

export const WebhookFragment = graphql(`
  fragment WebhookDetails on Webhook @_unmask {
    id url description types format state creatorName lastSuccessAt failingSince previousSecretExpiresAt
  }
`);

export type Webhook = ResultOf<typeof WebhookFragment>;

export const formats = {
  STANDARD: {
    label: "Standard",
    description: "Signed JSON with the whole link, for your own code or a no-code tool.",
  },
  SLACK: { label: "Slack", description: "A readable message, for a Slack incoming webhook or one like it." },
} as const;

export type Format = keyof typeof formats;

export function describeTypes(types: readonly string[] | null): string {
  return types ? types.join(", ") : "All changes to links";
}
