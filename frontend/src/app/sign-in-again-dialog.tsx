import { useQuery } from "urql";
import { Dialog } from "@/components/dialog";
import { LoadingState } from "@/components/loading-state";
import { Notice } from "@/components/notice";
import { showToast } from "@/components/toasts";
import { PasswordAgain } from "@/features/auth/password-again";
import { SecondStepForm } from "@/features/auth/second-step";
import { useNewSession } from "@/features/auth/use-new-session";
import { useSignInSteps } from "@/features/auth/use-sign-in-steps";
import { outsideWorkspace } from "@/lib/api/account";
import { graphql } from "@/lib/api/graphql";
import type { FinishSignIn } from "@/lib/api/sign-in";
import { OtherSignIns } from "./other-sign-ins";
import { useReloadSession } from "./use-reload-session";

const MethodsQuery = graphql(`
  query SignInMethods {
    instance { allowsPasswords provider { name } }
    security { hasPassword passkeys { id } identities { id } }
  }
`);

type Props = { viewer: { id: string; username: string }; onSignedIn: () => void; onClose: () => void };

export function SignInAgainDialog({ viewer, onSignedIn, onClose }: Props) {
  const reloadSession = useReloadSession();
  useNewSession(onSignedIn);
  const { challenge, finish, restart } = useSignInSteps(async (userId) => {
    if (userId === viewer.id) return onSignedIn();
    onClose();
    await reloadSession();
    showToast("Nothing was changed", `You signed in with another account than ${viewer.username}.`);
  });

  return (
    <Dialog
      open
      asksToSignIn
      // After the event, or the same Escape or click would also close a dialog underneath.
      onClose={() => setTimeout(onClose)}
      title="Sign in again"
      description={`This change needs a recent sign-in as ${viewer.username}. It then goes ahead.`}
    >
      {challenge ? (
        <SecondStepForm challenge={challenge} onFinish={finish} onRestart={restart} />
      ) : (
        <Methods username={viewer.username} onFinish={finish} />
      )}
    </Dialog>
  );
}

function Methods({ username, onFinish }: { username: string; onFinish: FinishSignIn }) {
  const [{ data, error }, reload] = useQuery({
    query: MethodsQuery,
    requestPolicy: "network-only",
    context: outsideWorkspace,
  });
  if (!data) return <LoadingState error={error} onRetry={reload} />;

  const { allowsPasswords, provider } = data.instance;
  const hasPassword = allowsPasswords && data.security.hasPassword;
  const hasPasskey = allowsPasswords && data.security.passkeys.length > 0;
  const hasIdentity = provider !== null && data.security.identities.length > 0;
  return (
    <div className="flex flex-col gap-4">
      {hasPassword && <PasswordAgain username={username} onFinish={onFinish} />}
      <OtherSignIns
        allowsPasswords={allowsPasswords}
        next="/signed-in"
        again={{ hasPasskey, hasIdentity }}
        onFinish={onFinish}
      />
      {!hasPassword && !hasPasskey && !hasIdentity && (
        <Notice>Ask this server’s operator for a sign-in link, and open it in another tab.</Notice>
      )}
    </div>
  );
}
