import { OtherWays } from "@/features/auth/other-ways";
import { ProviderButton } from "@/features/auth/provider-button";
import { PasskeySignIn } from "@/features/passkeys/passkey-sign-in";
import { shownAccountId } from "@/lib/api/account";
import type { FinishSignIn } from "@/lib/api/sign-in";

type Props = {
  allowsPasswords: boolean;
  /** For a passkey, which signs in without leaving the page. */
  onFinish: FinishSignIn;
  /** For the provider: the path in the app to come back to. */
  next?: string;
  invitation?: string;
  /**
   * Set when somebody who is signed in signs in again, and says which methods their account has. The page holds
   * unsaved work then, so the provider opens in a new tab.
   */
  again?: { hasPasskey: boolean; hasIdentity: boolean };
};

/** The buttons for signing in without a password. */
export function OtherSignIns({ allowsPasswords, onFinish, next, invitation, again }: Props) {
  const offersPasskey = allowsPasswords && (again?.hasPasskey ?? true);
  return (
    <OtherWays>
      {(again?.hasIdentity ?? true) && (
        <ProviderButton
          next={next}
          invitation={invitation}
          again={again && shownAccountId.get()}
          primary={!allowsPasswords}
        />
      )}
      {offersPasskey && <PasskeySignIn again={Boolean(again)} onFinish={onFinish} />}
    </OtherWays>
  );
}
