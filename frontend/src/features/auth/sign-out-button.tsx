import { LogOut } from "lucide-react";
import { useMutation } from "urql";
import { IconButton } from "@/components/button";
import { showToast } from "@/components/toasts";
import { describeError, hasCode } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";

const SignOutMutation = graphql(`
  mutation SignOut {
    signOut { userErrors { message } }
  }
`);

export function SignOutButton({ onSignedOut }: { onSignedOut: () => void }) {
  const [{ fetching }, signOut] = useMutation(SignOutMutation);

  async function submit() {
    const { data, error } = await signOut({});
    // Only the server can clear the cookie, so a failure must not look like success.
    if (data?.signOut.userErrors.length === 0 || hasCode(error, "UNAUTHENTICATED")) onSignedOut();
    else showToast("You are still signed in", data?.signOut.userErrors[0]?.message ?? describeError(error));
  }

  return <IconButton icon={LogOut} label="Sign out" busy={fetching} onClick={submit} />;
}
