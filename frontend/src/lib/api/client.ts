import { type CacheExchangeOpts, cacheExchange } from "@urql/exchange-graphcache";
import { Client, fetchExchange, makeOperation, mapExchange, subscriptionExchange } from "urql";
import { appUrls } from "@/lib/app-urls";
import { createStore } from "@/lib/store";
import { accountHeader } from "./account";
import { hasCode } from "./errors";
import { fetchWithOutageRetry, outage } from "./outage";
import { refetchExchange } from "./refetch-exchange";
import { requestKeyExchange } from "./request-key-exchange";
import { createSocket } from "./socket";

type Options = {
  cache: CacheExchangeOpts;
  /** Called when the server refuses a request or the socket for lack of the right session, account or role. */
  onRefused: () => void;
};

const refusals = ["UNAUTHENTICATED", "WRONG_ACCOUNT", "FORBIDDEN"];

/** A cache and a socket. They belong to one session and are replaced with it. */
export function createApi({ cache, onRefused }: Options) {
  const urls = appUrls(document.baseURI);
  // Once this is set, the server accepts the client's requests for no other account.
  const accountId = createStore<string | undefined>(undefined);
  const socket = createSocket(urls.socket, () => accountHeader(accountId.get()), onRefused);
  const client = new Client({
    url: urls.endpoint,
    preferGetMethod: false,
    // urql's default Accept header includes event streams, which would make the server answer with one.
    fetchOptions: () => ({
      headers: {
        accept: "application/graphql-response+json, application/json",
        ...accountHeader(accountId.get()),
      },
    }),
    exchanges: [
      cacheExchange(cache),
      refetchExchange,
      requestKeyExchange,
      mapExchange({
        // Only queries are retried. A mutation may already have been stored, or may no longer be wanted.
        onOperation: (operation) =>
          operation.kind === "query"
            ? makeOperation("query", operation, { ...operation.context, fetch: fetchWithOutageRetry })
            : operation,
        onError(error, operation) {
          if (operation.kind !== "query" && hasCode(error, "UNAVAILABLE")) void outage.waitForRecovery();
          if (refusals.some((code) => hasCode(error, code))) onRefused();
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
  return { client, accountId, socketStatus: socket.status };
}

export type Api = ReturnType<typeof createApi>;
