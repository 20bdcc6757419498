import { getRouteApi } from "@tanstack/react-router";
import { GuestFrame } from "@/app/layouts/guest-frame";
import { useReloadSession } from "@/app/use-reload-session";
import { Toasts } from "@/components/toasts";
import { JoinTeam } from "@/features/auth/join-team";

const route = getRouteApi("/join");

export function JoinPage() {
  const { scope, api, viewer, instance } = route.useRouteContext();
  const { token } = route.useSearch();
  const reloadSession = useReloadSession();

  return (
    <GuestFrame client={api.client}>
      <JoinTeam
        key={token}
        token={token}
        username={viewer?.username}
        allowsPasswords={instance.allowsPasswords}
        onSignedUp={scope.renew}
        onSignedOut={reloadSession}
      />
      <Toasts />
    </GuestFrame>
  );
}
