import type { CacheExchangeOpts } from "@urql/exchange-graphcache";
import { afterLinkCreate } from "@/features/link-create/cache";
import { optimisticLinkSetEnabled } from "@/features/link-list/cache";

const embedded = () => null;

/** What the features teach the normalised cache. */
export const cache: CacheExchangeOpts = {
  keys: {
    Instance: embedded,
    LinkClicks: embedded,
    LinkConnection: embedded,
    PageInfo: embedded,
    UserError: embedded,
  },
  updates: { Mutation: { linkCreate: afterLinkCreate } },
  optimistic: { linkSetEnabled: optimisticLinkSetEnabled },
};
