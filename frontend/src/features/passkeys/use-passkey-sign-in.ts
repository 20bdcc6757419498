import {
  type AuthenticationResponseJSON,
  browserSupportsWebAuthnAutofill,
  type PublicKeyCredentialRequestOptionsJSON,
  startAuthentication,
  WebAuthnAbortService,
} from "@simplewebauthn/browser";
import { useEffect, useEffectEvent, useState } from "react";
import { useClient } from "urql";
import { graphql } from "@/lib/api/graphql";
import type { FinishSignIn } from "@/lib/api/sign-in";
import { errorMessageOf } from "@/lib/api/use-submit";
import { askBrowser } from "./ceremony";

const StartMutation = graphql(`
  mutation StartPasskeySignIn {
    payload: passkeySignInStart { options ceremony userErrors { field message } }
  }
`);

const FinishMutation = graphql(`
  mutation FinishPasskeySignIn($ceremony: String!, $response: String!) {
    payload: passkeySignInFinish(ceremony: $ceremony, response: $response) {
      challenge
      user { id }
      userErrors { field message }
    }
  }
`);

// The server accepts a ceremony for ten minutes, and the page may stay open for longer.
const renewOfferAfter = 5 * 60_000;

type Answered = { ceremony: string; answer: AuthenticationResponseJSON };

/** Signs in through `prompt`, and if `autofill` is set, through the browser's offer in the username field. */
export function usePasskeySignIn(onFinish: FinishSignIn, autofill: boolean) {
  const client = useClient();
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();

  async function finish({ ceremony, answer }: Answered) {
    setBusy(true);
    const result = await client.mutation(FinishMutation, { ceremony, response: JSON.stringify(answer) });
    if (result.data?.payload.userErrors.length === 0) await onFinish(result.data.payload);
    else setFailure(errorMessageOf(result));
    setBusy(false);
  }

  async function prompt() {
    setBusy(true);
    setFailure(undefined);
    const asked = await askBrowser(
      await client.mutation(StartMutation, {}),
      (optionsJSON: PublicKeyCredentialRequestOptionsJSON) => startAuthentication({ optionsJSON }),
    );
    if (asked.value) return finish(asked.value);
    setFailure(asked.failure);
    setBusy(false);
  }

  const onPicked = useEffectEvent(finish);
  // A browser takes one request at a time. Autofill stops after a failure, which it could otherwise repeat forever.
  const offering = autofill && !busy && !failure;

  useEffect(() => {
    if (!offering) return;
    let stopped = false;

    // The user did not start this, so its failures are not shown.
    async function offer() {
      if (!(await browserSupportsWebAuthnAutofill())) return;
      const started = await client.mutation(StartMutation, {});
      if (stopped) return;
      const { value } = await askBrowser(started, (optionsJSON: PublicKeyCredentialRequestOptionsJSON) =>
        startAuthentication({ optionsJSON, useBrowserAutofill: true }),
      );
      if (value && !stopped) await onPicked(value);
    }

    void offer();
    const timer = setInterval(offer, renewOfferAfter);
    return () => {
      stopped = true;
      clearInterval(timer);
      WebAuthnAbortService.cancelCeremony();
    };
  }, [client, offering]);

  return { prompt, busy, failure };
}
