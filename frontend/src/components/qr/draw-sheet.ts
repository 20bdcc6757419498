import type { ResultOf, VariablesOf } from "gql.tada";
import type { Client } from "urql";
import { graphql } from "@/lib/api/graphql";

const DrawSheetMutation = graphql(`
  mutation DrawQrSheet($ids: [ID!]!, $channels: [String!], $input: QrCodeInput!) {
    payload: linksQrCodes(ids: $ids, channels: $channels, input: $input) {
      qrCodes { title channel shortUrl file { name mediaType base64 } }
      userErrors { field message }
    }
  }
`);

export type DrawnCode = NonNullable<ResultOf<typeof DrawSheetMutation>["payload"]["qrCodes"]>[number];

/** Asks for the largest size, which has the least spare margin. Printing scales the drawings anyway. */
export function drawSheet(client: Client, { input, ...chosen }: VariablesOf<typeof DrawSheetMutation>) {
  return client.mutation(DrawSheetMutation, { ...chosen, input: { ...input, format: "SVG", size: 4096 } });
}
