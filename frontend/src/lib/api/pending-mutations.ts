/** How long anything waits for a mutation's answer, which on a dead connection may never come. */
const longestWait = 10_000;

/** Resolves when the request is answered, has failed, or has taken `longestWait`. */
function settledOrLate(request: Promise<unknown>): Promise<unknown> {
  const late = new Promise((resolve) => setTimeout(resolve, longestWait));
  return Promise.race([Promise.allSettled([request]), late]);
}

const pending = new Set<Promise<unknown>>();

/** Sends a mutation's request, and lets `waitForMutations` wait for it. */
export const fetchMutation: typeof fetch = (input, init) => {
  const request = fetch(input, init);
  const wait = settledOrLate(request);
  pending.add(wait);
  void wait.then(() => pending.delete(wait));
  return request;
};

/** Waits for the mutations that this tab has sent so far. */
export async function waitForMutations(): Promise<void> {
  await Promise.all(pending);
}

/**
 * The context of a mutation that a quick second click can reverse. Such mutations are sent one after another, so the
 * last click decides what the server stores and what the screen shows.
 */
export const inOrder = { inOrder: true };

let previous: Promise<unknown> = Promise.resolve();

/** Sends a request that has the context `inOrder`. */
export const fetchInOrder: typeof fetch = (input, init) => {
  const request = previous.then(() => fetchMutation(input, init));
  previous = settledOrLate(request);
  return request;
};
