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

export function useSignOut(onSignedOut: () => void): () => Promise<void> {
  const [{ fetching }, signOut] = useMutation(SignOutMutation);

  // A second request is harmless, and its refusal shows that the first one ended the session.
  async function signOutWithRetry() {
    const result = await signOut({}, outsideWorkspace);
    return result.error?.networkError ? signOut({}, outsideWorkspace) : result;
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
