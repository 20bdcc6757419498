import { useMutation } from "urql";
import { showToast, withProgressToast } from "@/components/toasts";
import { outsideWorkspace } from "@/lib/api/account";
import { describeError, hasCode } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";

const SignOutMutation = graphql(`
  mutation SignOut {
    signOut { userErrors { message } }
  }
`);

/** Without a deadline, a stalled request would never be sent again. */
const context = { ...outsideWorkspace, timeoutMs: 8_000 };

export function useSignOut(onSignedOut: () => void): () => Promise<void> {
  const [{ fetching }, signOut] = useMutation(SignOutMutation);

  // If only the first answer was lost, the second request's refusal shows that the session has ended.
  async function signOutWithRetry() {
    const result = await signOut({}, context);
    return result.error?.networkError ? signOut({}, context) : result;
  }

  return async () => {
    if (fetching) return;
    const { data, error } = await withProgressToast("Signing out…", signOutWithRetry);
    // Only the server can clear the cookie, so a failure must not look like success.
    if (data?.signOut.userErrors.length === 0 || hasCode(error, "UNAUTHENTICATED")) onSignedOut();
    else if (error?.networkError) showToast("You may still be signed in", describeError(error));
    else showToast("You are still signed in", data?.signOut.userErrors[0]?.message ?? describeError(error));
  };
}
