import type { ResultOf } from "gql.tada";
import { graphql } from "./graphql";

/** A link as its page shows it. Mutations there ask for all of it, which keeps every tab current. */
export const LinkDetailsFragment = graphql(`
  fragment LinkDetails on Link @_unmask {
    id url code shortUrl title tags redirectStatus enabled status expiresAt trashedAt createdAt updatedAt
    blockReason clicks botClicks lastClickedAt resetAt
    codes { code shortUrl channel utmSource clicks lastClickedAt }
  }
`);

export type LinkDetails = ResultOf<typeof LinkDetailsFragment>;
