import type { ResultOf } from "gql.tada";
import { graphql } from "./graphql";

/** Everything that the link page shows. Its mutations select this fragment, which keeps every tab current. */
export const LinkDetailsFragment = graphql(`
  fragment LinkDetails on Link @_unmask {
    id url code shortUrl title tags redirectStatus enabled status expiresAt trashedAt createdAt updatedAt
    notes externalId archived revision creator { id username } tagDetails { name color }
    pageTitle pageDescription iconUrl
    socialCard { title description imageUrl }
    blockReason clicks botClicks lastClickedAt resetAt
    domain startsAt fallbackUrl maxClicks usedClicks hasPassword forwardQuery
    fallbackWhenBroken neverFetch broken
    health { state httpStatus checkedAt reason failingSince movedTo failingVariants }
    variants { url weight }
    rules { name url devices systems languages countries from until weekdays dailyFrom dailyUntil timeZone }
    codes { code shortUrl channel superseded hidden clicks lastClickedAt }
  }
`);

export type LinkDetails = ResultOf<typeof LinkDetailsFragment>;

export const LinkQuery = graphql(`query LinkPage($id: ID!) { link(id: $id) { ...LinkDetails } }`, [
  LinkDetailsFragment,
]);

export const UpdateLinkMutation = graphql(
  `mutation UpdateLink($id: ID!, $input: LinkUpdateInput!, $expectedRevision: Int64) {
    payload: linkUpdate(id: $id, input: $input, expectedRevision: $expectedRevision) {
      link { ...LinkDetails }
      userErrors { code field message }
    }
  }`,
  [LinkDetailsFragment],
);
