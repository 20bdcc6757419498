import { addresses } from "@/lib/app-urls";
import { createStore } from "@/lib/store";
import { backoff } from "./backoff";

/** A query that fails this often while the database answers others is at fault itself. */
const maxWaits = 3;

const away = createStore(false);
let waiting: Promise<void> | undefined;

// The status does not tell: an answer with some of its data is a 200, and a proxy's 503 is another matter.
async function isUnavailable(response: Response): Promise<boolean> {
  const body: { errors?: { extensions?: { code?: string } }[] } | undefined = await response
    .clone()
    .json()
    .catch(() => undefined);
  return body?.errors?.some((error) => error.extensions?.code === "UNAVAILABLE") ?? false;
}

async function databaseAnswers(): Promise<boolean> {
  const response = await fetch(addresses(document.baseURI).endpoint, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ query: "{ viewer { id } instance { needsAdmin } }" }),
  }).catch(() => undefined);
  return response?.ok === true && !(await isUnavailable(response));
}

async function watch(): Promise<void> {
  away.set(true);
  let attempt = 1;
  do await new Promise((resolve) => setTimeout(resolve, backoff(attempt++)));
  while (!(await databaseAnswers()));
  waiting = undefined;
  away.set(false);
}

/** Whether the server is without its database. That outlasts any one session. */
export const outage = {
  away,
  /** Notes an outage, and resolves when it is over. However many wait, one request at a time asks. */
  waitOut(): Promise<void> {
    waiting ??= watch();
    return waiting;
  },
};

/** Holds a query back until an outage is over, so that screens keep what they show and need no error of their own. */
export const fetchThroughOutage: typeof fetch = async (input, init) => {
  for (let waits = 0; ; waits++) {
    const response = await fetch(input, init);
    if (waits === maxWaits || !(await isUnavailable(response))) return response;
    await outage.waitOut();
  }
};
