import { getRouteApi } from "@tanstack/react-router";
import { useEffect, useEffectEvent } from "react";
import { GuestFrame } from "@/app/layouts/guest-frame";
import { SignInAgain } from "@/app/sign-in-again";
import { useAfterSignIn } from "@/app/use-after-sign-in";
import { useReloadSession } from "@/app/use-reload-session";
import { Button } from "@/components/button";
import { Notice } from "@/components/notice";
import { Toasts } from "@/components/toasts";
import { AuthCard } from "@/features/auth/auth-card";
import { useSignOut } from "@/features/auth/use-sign-out";
import { SetupDialog } from "@/features/second-factor/setup-dialog";
import { useSetup } from "@/features/second-factor/use-setup";

const route = getRouteApi("/second-factor");

/** Where an account that must have a second factor is sent until it has one. */
export function SecondFactorPage() {
  const { api, viewer } = route.useRouteContext();
  return (
    <GuestFrame client={api.client}>
      <RequiredSetup key={viewer.id} />
      <SignInAgain viewer={viewer} />
      <Toasts />
    </GuestFrame>
  );
}

function RequiredSetup() {
  const { viewer } = route.useRouteContext();
  const reloadSession = useReloadSession();
  const setup = useSetup();
  const signOut = useSignOut(reloadSession);
  const continueToApp = useEffectEvent(useAfterSignIn());
  // `needsSecondFactor` turns false before the recovery codes are saved, so wait for the dialog to close too.
  const finished = !viewer.needsSecondFactor && !setup.authenticatorKey;

  useEffect(() => {
    if (finished) void continueToApp();
  }, [finished]);

  function handleClose() {
    setup.close();
    void reloadSession();
  }

  return (
    <AuthCard
      title="Set up a second factor"
      description={`This server’s admin requires one for your account, ${viewer.username}.`}
      footer={
        <>
          Not now?{" "}
          <button type="button" className="text-link" onClick={signOut}>
            Sign out
          </button>
        </>
      }
    >
      <div className="flex flex-col gap-4">
        {setup.failure && <Notice tone="danger">{setup.failure}</Notice>}
        <p>
          You need an authenticator app or a password manager. Each sign-in then asks for a code from it. Your
          links and API tokens keep working meanwhile.
        </p>
        <Button variant="primary" size="large" busy={setup.busy || finished} onClick={setup.start}>
          Set up
        </Button>
      </div>
      {setup.authenticatorKey && (
        <SetupDialog
          username={viewer.username}
          authenticatorKey={setup.authenticatorKey}
          onClose={handleClose}
        />
      )}
    </AuthCard>
  );
}
