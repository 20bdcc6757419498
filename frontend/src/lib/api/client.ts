import { type CacheExchangeOpts, cacheExchange } from "@urql/exchange-graphcache";
import {
  Client,
  fetchExchange,
  makeOperation,
  mapExchange,
  type Operation,
  subscriptionExchange,
} from "urql";
import { appUrls } from "@/lib/app-urls";
import { createStore } from "@/lib/store";
import { accountHeader, sessionHeaders } from "./account";
import { hasCode } from "./errors";
import { invalidationExchange } from "./invalidation-exchange";
import { fetchWithOutageRetry, outage } from "./outage";
import { fetchInOrder, fetchMutation } from "./pending-mutations";
import { refetchExchange } from "./refetch-exchange";
import { requestKeyExchange } from "./request-key-exchange";
import { withSignInAgain } from "./sign-in";
import { createSocket } from "./socket";

type Options = {
  cache: CacheExchangeOpts;
  /** Called when the server refuses a request or the socket for lack of the right session, account or role. */
  onRefused: () => void;
};

// urql's default Accept header includes event streams, which would make the server answer with one.
const accept = "application/graphql-response+json, application/json";

const refusals = ["UNAUTHENTICATED", "WRONG_ACCOUNT", "FORBIDDEN", "SECOND_FACTOR_REQUIRED"];

function fetchFor({ kind, context }: Operation): typeof fetch {
  // Only queries wait out an outage. A mutation may have been stored, or may no longer be wanted.
  if (kind === "query") return fetchWithOutageRetry;
  const send = context.inOrder ? fetchInOrder : fetchMutation;
  const timeoutMs: number | undefined = context.timeoutMs;
  return withSignInAgain((input, init) =>
    send(input, timeoutMs ? { ...init, signal: AbortSignal.timeout(timeoutMs) } : init),
  );
}

/** A cache and a socket. They belong to one session and are replaced with it. */
export function createApi({ cache, onRefused }: Options) {
  const urls = appUrls(document.baseURI);
  // Once this is set, the server accepts the client's requests for no other account.
  const accountId = createStore<string | undefined>(undefined);
  const socket = createSocket(urls.socket, () => sessionHeaders(accountId.get()), onRefused);
  const client = new Client({
    url: urls.endpoint,
    preferGetMethod: false,
    exchanges: [
      invalidationExchange,
      cacheExchange(cache),
      refetchExchange,
      requestKeyExchange,
      mapExchange({
        onOperation(operation) {
          const { kind, context } = operation;
          const headers = (context.outsideWorkspace ? accountHeader : sessionHeaders)(accountId.get());
          return makeOperation(kind, operation, {
            ...context,
            fetchOptions: { headers: { accept, ...headers } },
            fetch: fetchFor(operation),
          });
        },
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
  return { client, accountId, socketStatus: socket.status, subscribe: socket.subscribe };
}

export type Api = ReturnType<typeof createApi>;
