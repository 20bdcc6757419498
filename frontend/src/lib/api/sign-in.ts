import { createStore } from "@/lib/store";
import { responseHasCode } from "./errors";

/** What the first step of signing in gave: a session, or a challenge for the second factor. */
type SignInResult = { challenge: string | null; user: { id: string } | null };

/** Takes a successful `SessionPayload` to the end of signing in. */
export type FinishSignIn = (result: SignInResult) => Promise<void>;

/** Resolves after `finish`, so that a form stays busy until the next step is on the screen. */
export async function finishing<Outcome extends { data?: { payload: SignInResult } }>(
  request: PromiseLike<Outcome>,
  finish: FinishSignIn,
): Promise<Outcome> {
  const outcome = await request;
  const result = outcome.data?.payload;
  if (result?.user || result?.challenge) await finish(result);
  return outcome;
}

type Waiting = { answer: Promise<boolean>; resolve: (signedIn: boolean) => void };

/** Set while operations wait for the person to sign in again. The app then shows a dialog, which resolves it. */
export const signInAgainRequest = createStore<Waiting | undefined>(undefined);

/** Resolves to whether the person has signed in again as the same account. */
function askToSignInAgain(): Promise<boolean> {
  const waiting = signInAgainRequest.get();
  if (waiting) return waiting.answer;
  let settle: Waiting["resolve"];
  const answer = new Promise<boolean>((resolve) => {
    settle = resolve;
  });
  signInAgainRequest.set({
    answer,
    resolve(signedIn) {
      if (signInAgainRequest.get()?.answer === answer) signInAgainRequest.set(undefined);
      settle(signedIn);
    },
  });
  return answer;
}

/**
 * Sends a mutation, and sends it once more after a new sign-in if the server asks for one. Its caller only waits
 * longer, so the form stays as it was. If the person declines, the caller gets the server's refusal.
 */
export function withSignInAgain(send: typeof fetch): typeof fetch {
  return async (input, init) => {
    const response = await send(input, init);
    const repeat = (await responseHasCode(response, "SIGN_IN_AGAIN")) && (await askToSignInAgain());
    return repeat ? send(input, init) : response;
  };
}
