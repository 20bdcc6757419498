import { type CacheExchangeOpts, cacheExchange } from "@urql/exchange-graphcache";
import { Client, fetchExchange, makeOperation, mapExchange, subscriptionExchange } from "urql";
import { addresses } from "@/lib/app-urls";
import { hasCode } from "./errors";
import { fetchThroughOutage, outage } from "./outage";
import { repeatOvertaken } from "./refetch-exchange";
import { createSocket } from "./socket";

type Options = {
  cache: CacheExchangeOpts;
  /** The server refused a request or the socket for want of a session. */
  onUnauthenticated: () => void;
};

/** A cache and a socket. They belong to one session and are replaced with it. */
export function createApi({ cache, onUnauthenticated }: Options) {
  const urls = addresses(document.baseURI);
  const socket = createSocket(urls.socket, onUnauthenticated);
  const client = new Client({
    url: urls.endpoint,
    preferGetMethod: false,
    // urql's default also lists event streams, which the server would take as a wish for one.
    fetchOptions: { headers: { accept: "application/graphql-response+json, application/json" } },
    exchanges: [
      cacheExchange(cache),
      repeatOvertaken,
      mapExchange({
        // A change is never sent again by itself: it may have been stored, or no longer be wanted.
        onOperation: (operation) =>
          operation.kind === "query"
            ? makeOperation("query", operation, { ...operation.context, fetch: fetchThroughOutage })
            : operation,
        onError(error, operation) {
          if (operation.kind !== "query" && hasCode(error, "UNAVAILABLE")) void outage.waitOut();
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
