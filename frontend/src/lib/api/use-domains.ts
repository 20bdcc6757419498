import type { ResultOf } from "gql.tada";
import { useQuery } from "urql";
import { graphql } from "./graphql";

export const DomainsQuery = graphql(`
  query Domains { domains { host url default retired used rootUrl notFoundUrl } }
`);

export type Domain = ResultOf<typeof DomainsQuery>["domains"][number];

/** The default domain first. Empty until they are known, which looks like a server with only one. */
export function useDomains(): Domain[] {
  const [{ data }] = useQuery({ query: DomainsQuery, requestPolicy: "cache-and-network" });
  return data?.domains ?? [];
}
