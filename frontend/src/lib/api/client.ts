import { type CacheExchangeOpts, cacheExchange } from "@urql/exchange-graphcache";
import { Client, fetchExchange, makeOperation, mapExchange, subscriptionExchange } from "urql";
import { appUrls } from "@/lib/app-urls";
import { hasCode } from "./errors";
import { fetchWithOutageRetry, outage } from "./outage";
import { refetchExchange } from "./refetch-exchange";
import { createSocket } from "./socket";

type Options = {
  cache: CacheExchangeOpts;
  /** Called when the server rejects a request or the socket because there is no session. */
  onUnauthenticated: () => void;
};

/** A cache and a socket. They belong to one session and are replaced with it. */
export function createApi({ cache, onUnauthenticated }: Options) {
  const urls = appUrls(document.baseURI);
  const socket = createSocket(urls.socket, onUnauthenticated);
  const client = new Client({
    url: urls.endpoint,
    preferGetMethod: false,
    // urql's default Accept header includes event streams, which would make the server answer with one.
    fetchOptions: { headers: { accept: "application/graphql-response+json, application/json" } },
    exchanges: [
      cacheExchange(cache),
      refetchExchange,
      mapExchange({
        // Only queries are retried. A mutation may already have been stored, or may no longer be wanted.
        onOperation: (operation) =>
          operation.kind === "query"
            ? makeOperation("query", operation, { ...operation.context, fetch: fetchWithOutageRetry })
            : operation,
        onError(error, operation) {
          if (operation.kind !== "query" && hasCode(error, "UNAVAILABLE")) void outage.waitForRecovery();
          if (hasCode(error, "UNAUTHENTICATED")) onUnauthenticated();
        },
      }),
      fetchExchange,
      subscriptionExchange({
        forwardSubscription: (request) => ({
          subscribe: (sink) => ({
            unsubscribe: socket.subscribe({ ...request, query: request.query ?? "" }, sink.next),
          }),
        }),
      }),
    ],
  });
  return { client, socketStatus: socket.status };
}

export type Api = ReturnType<typeof createApi>;
