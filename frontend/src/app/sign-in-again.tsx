import { useLocation } from "@tanstack/react-router";
import { useEffect, useSyncExternalStore } from "react";
import { lazyDialog } from "@/components/lazy";
import { signInAgainRequest } from "@/lib/api/sign-in";

const SignInAgainDialog = lazyDialog(async () => (await import("./sign-in-again-dialog")).SignInAgainDialog);

type Props = { viewer: { id: string; username: string } };

/** Shows the dialog while an operation waits for a new sign-in. */
export function SignInAgain({ viewer }: Props) {
  const href = useLocation({ select: (location) => location.href });
  return <PendingRequest key={`${viewer.id} ${href}`} viewer={viewer} />;
}

function PendingRequest({ viewer }: Props) {
  const request = useSyncExternalStore(signInAgainRequest.subscribe, signInAgainRequest.get);
  // An operation must not run once its page, or its account, has gone.
  useEffect(() => () => signInAgainRequest.get()?.resolve(false), []);
  if (!request) return null;
  return (
    <SignInAgainDialog
      viewer={viewer}
      onSignedIn={() => request.resolve(true)}
      onClose={() => request.resolve(false)}
    />
  );
}
