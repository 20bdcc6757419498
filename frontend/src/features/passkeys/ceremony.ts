import { WebAuthnError } from "@simplewebauthn/browser";
import type { CombinedError } from "urql";
import { errorMessageOf } from "@/lib/api/use-submit";

/** With neither field, the person has cancelled. */
type Outcome<Value> = { value?: Value; failure?: string };

type Started = {
  data?: {
    payload: {
      options: string | null;
      ceremony: string | null;
      userErrors: readonly { field: string | null; message: string }[];
    };
  };
  error?: CombinedError;
};

/** Passes the options of a starting mutation to the browser, and returns what the finishing mutation takes. */
export async function askBrowser<Options, Answer>(
  started: Started,
  ask: (options: Options) => Promise<Answer>,
): Promise<Outcome<{ ceremony: string; answer: Answer }>> {
  const { options, ceremony } = started.data?.payload ?? {};
  if (!options || !ceremony) return { failure: errorMessageOf(started) };
  try {
    return { value: { ceremony, answer: await ask(JSON.parse(options)) } };
  } catch (error) {
    return { failure: describeRefusal(error) };
  }
}

function describeRefusal(error: unknown): string | undefined {
  // Browsers give one error for a prompt that was closed, timed out or had no passkey to offer.
  if (error instanceof Error && ["NotAllowedError", "AbortError"].includes(error.name)) return undefined;
  switch (error instanceof WebAuthnError && error.code) {
    case "ERROR_AUTHENTICATOR_PREVIOUSLY_REGISTERED":
      return "This device or password manager already has a passkey for your account.";
    case "ERROR_AUTHENTICATOR_MISSING_DISCOVERABLE_CREDENTIAL_SUPPORT":
    case "ERROR_AUTHENTICATOR_MISSING_USER_VERIFICATION_SUPPORT":
      return "This device cannot keep a passkey. It needs room for one, and a PIN, fingerprint or screen lock.";
    default:
      return `The browser could not use a passkey${error instanceof Error ? `: ${error.message}` : "."}`;
  }
}
