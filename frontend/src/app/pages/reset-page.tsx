import { getRouteApi } from "@tanstack/react-router";
import { ResetPassword } from "@/features/auth/reset-password";

const route = getRouteApi("/guest/reset");

export function ResetPage() {
  const { scope } = route.useRouteContext();
  const navigate = route.useNavigate();

  function handleSignedIn() {
    scope.renew();
    // Replace the history entry, so that Back does not return to the used reset link.
    return navigate({ to: "/", replace: true });
  }

  return <ResetPassword token={route.useSearch().token} onSignedIn={handleSignedIn} />;
}
