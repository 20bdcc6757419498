import { Link } from "@tanstack/react-router";
import { useMutation } from "urql";
import { Notice } from "@/components/notice";
import { formErrors } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";
import { AuthCard } from "./auth-card";
import { type Credentials, CredentialsForm, credentialFields } from "./credentials-form";
import { OtherWays } from "./other-ways";
import { PasteInvitation } from "./paste-invitation";
import { ProviderButton } from "./provider-button";
import type { Instance } from "./session";
import { signUpUnavailableMessages } from "./sign-up-messages";
import { getSignUpStatus, type SignUpStatus } from "./sign-up-status";
import { useTicketCheck } from "./use-ticket-check";

export const SignUpMutation = graphql(`
  mutation SignUp($input: SignUpInput!) {
    signUp(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`);

const descriptions: Partial<Record<SignUpStatus, string>> = {
  "first-run": "Linnet is running. Create an account to shorten your first link.",
  open: "Short links that last, with live click counts.",
  invited: "You are invited. Choose a username and a password.",
};

// The API does not say whether a request counts as a local trial, or whether an invitation is the one in the log.
const firstAdminNotes: Partial<Record<SignUpStatus, string>> = {
  "first-run":
    "The first account becomes the admin. " +
    "If other machines can reach this server, only the link in its log makes the admin.",
  invited: "This server has no admin yet. If this is the link from its log, your account becomes the admin.",
};

type Props = { instance: Instance; invitation?: string; next?: string; onSignedIn: () => Promise<void> };

export function SignUp({ instance, invitation, next, onSignedIn }: Props) {
  const [, signUp] = useMutation(SignUpMutation);
  const status = getSignUpStatus(instance, invitation);
  const { checking, problem } = useTicketCheck("invitation", status === "invited" ? invitation : undefined);
  const unavailableMessage = problem ?? signUpUnavailableMessages[status];
  const firstAdminNote = instance.needsAdmin && !problem && firstAdminNotes[status];

  async function submit(credentials: Credentials) {
    const { data, error } = await signUp({ input: { ...credentials, invitation } });
    if (!data?.signUp.user) return formErrors(credentialFields, data?.signUp.userErrors, error);
    await onSignedIn();
  }

  const footer = (
    <>
      Already have an account?{" "}
      <Link to="/sign-in" search={true} className="text-link">
        Sign in
      </Link>
    </>
  );

  if (checking)
    return (
      <p role="status" className="text-center text-ink-muted">
        Checking the invitation…
      </p>
    );
  const title = status === "first-run" ? "Welcome to Linnet" : "Create an account";
  return (
    <AuthCard
      title={problem ? "This invitation does not work" : title}
      description={problem ? undefined : descriptions[status]}
      footer={footer}
    >
      <div className="flex flex-col gap-4">
        {firstAdminNote && <Notice>{firstAdminNote}</Notice>}
        {unavailableMessage ? (
          <Notice>{unavailableMessage}</Notice>
        ) : (
          <CredentialsForm action="Create account" newAccount onSubmit={submit} />
        )}
        {!problem && status !== "closed" && (
          <OtherWays>
            <ProviderButton next={next} invitation={invitation} primary={Boolean(unavailableMessage)} />
          </OtherWays>
        )}
      </div>
      {(status === "needs-invitation" || status === "provider-or-invitation") && <PasteInvitation />}
    </AuthCard>
  );
}
