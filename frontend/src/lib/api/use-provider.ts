import { useQuery } from "urql";
import { usePolling } from "@/lib/use-polling";
import { outsideWorkspace } from "./account";
import { graphql } from "./graphql";

// The session's query has the name too, so it is known at once. The problem can take the server a second.
const NameQuery = graphql(`query ProviderName { instance { provider { name } } }`);
const ProblemQuery = graphql(`query ProviderProblem { instance { provider { name problem } } }`);

const recheckMs = 10_000;

/** What the server's OpenID provider is called. Undefined if it has none. */
export function useProviderName(): string | undefined {
  const [{ data }] = useQuery({ query: NameQuery, context: outsideWorkspace });
  return data?.instance.provider?.name;
}

/** Why the provider cannot be used just now. It asks again and again, so it also learns of a recovery. */
export function useProviderProblem(): string | undefined {
  const [{ data }, reload] = useQuery({
    query: ProblemQuery,
    requestPolicy: "network-only",
    context: outsideWorkspace,
  });
  usePolling(async () => reload(), recheckMs);
  return data?.instance.provider?.problem ?? undefined;
}
