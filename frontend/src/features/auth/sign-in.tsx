import { Link } from "@tanstack/react-router";
import { useMutation } from "urql";
import { formErrors } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";
import { AuthCard } from "./auth-card";
import { type Credentials, CredentialsForm, credentialFields } from "./credentials-form";
import type { Instance } from "./session";
import { signUpUnavailableMessages } from "./sign-up-messages";
import { getSignUpStatus } from "./sign-up-status";

const SignInMutation = graphql(`
  mutation SignIn($input: SignInInput!) {
    signIn(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`);

type Props = { instance: Instance; onSignedIn: () => Promise<void> };

export function SignIn({ instance, onSignedIn }: Props) {
  const [, signIn] = useMutation(SignInMutation);

  async function submit(input: Credentials) {
    const { data, error } = await signIn({ input });
    if (!data?.signIn.user) return formErrors(credentialFields, data?.signIn.userErrors, error);
    await onSignedIn();
  }

  const footer = signUpUnavailableMessages[getSignUpStatus(instance)] ?? (
    <>
      New here?{" "}
      <Link to="/sign-up" search={true} className="text-link">
        Create an account
      </Link>
    </>
  );

  return (
    <AuthCard title="Sign in" description="Welcome back to your links." footer={footer}>
      <CredentialsForm action="Sign in" onSubmit={submit} />
      <p className="mt-4 text-balance text-center text-caption text-ink-subtle">
        Forgot your password? Ask this server’s admin for a reset link.
      </p>
    </AuthCard>
  );
}
