import { getRouteApi } from "@tanstack/react-router";
import { ResetPassword } from "@/features/auth/reset-password";

const route = getRouteApi("/guest/reset");

export function ResetPage() {
  const { scope } = route.useRouteContext();
  const navigate = route.useNavigate();

  function enter() {
    scope.renew();
    // Replaced, so that Back does not lead to the spent link.
    return navigate({ to: "/", replace: true });
  }

  return <ResetPassword token={route.useSearch().token} onSignedIn={enter} />;
}
