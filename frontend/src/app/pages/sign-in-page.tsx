import { getRouteApi } from "@tanstack/react-router";
import { useAfterSignIn } from "@/app/use-after-sign-in";
import { SignIn } from "@/features/auth/sign-in";

const route = getRouteApi("/guest/sign-in");

export function SignInPage() {
  const { instance } = route.useRouteContext();
  return <SignIn instance={instance} onSignedIn={useAfterSignIn()} />;
}
