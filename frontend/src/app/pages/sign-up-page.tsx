import { getRouteApi } from "@tanstack/react-router";
import { useAfterSignIn } from "@/app/use-after-sign-in";
import { SignUp } from "@/features/auth/sign-up";

const route = getRouteApi("/guest/sign-up");

export function SignUpPage() {
  const { instance } = route.useRouteContext();
  const { invitation } = route.useSearch();
  return <SignUp instance={instance} invitation={invitation} onSignedIn={useAfterSignIn()} />;
}
