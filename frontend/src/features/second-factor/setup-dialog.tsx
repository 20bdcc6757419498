import { useState } from "react";
import { Dialog } from "@/components/dialog";
import { useSubmit } from "@/lib/api/use-submit";
import { RecoveryCodes, recoveryCodesHeading } from "./recovery-codes";
import { type AuthenticatorKey, SetupForm } from "./setup-form";

const first = {
  title: "Set up your authenticator app",
  description: "Scan this QR code with the app. Confirming signs you out everywhere else.",
};

const replacement = {
  title: "Replace your authenticator app",
  description:
    "Scan this QR code with the new app. Confirming stops the old app and its recovery codes, " +
    "and signs you out everywhere else.",
};

type Props = {
  username: string;
  authenticatorKey: AuthenticatorKey;
  replaces?: boolean;
  onClose: () => void;
};

export function SetupDialog({ username, authenticatorKey, replaces, onClose }: Props) {
  const [codes, setCodes] = useState<readonly string[]>();
  const state = useSubmit(["code"]);
  // Closing it while the request runs would lose the recovery codes.
  const cancel = () => state.busy || onClose();
  const heading = replaces ? replacement : first;
  // `keepOpen` applies from the start, because closing by mistake would make the scanned key useless.
  return (
    <Dialog open keepOpen onClose={cancel} {...(codes ? recoveryCodesHeading : heading)}>
      {codes ? (
        <RecoveryCodes username={username} codes={codes} onDone={onClose} />
      ) : (
        <SetupForm
          authenticatorKey={authenticatorKey}
          state={state}
          onCancel={cancel}
          onConfirmed={setCodes}
        />
      )}
    </Dialog>
  );
}
