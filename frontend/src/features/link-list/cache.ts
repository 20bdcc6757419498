import type { OptimisticMutationResolver } from "@urql/exchange-graphcache";

/** Shown until the server answers; the cache drops it then, which also rolls back a failure. */
export const optimisticLinkSetEnabled: OptimisticMutationResolver = ({ id, enabled }) => ({
  __typename: "LinkPayload",
  link: { __typename: "Link", id: String(id), enabled: enabled === true },
  userErrors: [],
});
