import { useClient } from "urql";
import { buttonClass } from "@/components/button";
import { CodeField, enteredCode } from "@/components/code-field";
import { CopyButton } from "@/components/copy-button";
import { FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { outsideWorkspace } from "@/lib/api/account";
import { graphql } from "@/lib/api/graphql";
import type { useSubmit } from "@/lib/api/use-submit";

const FinishMutation = graphql(`
  mutation FinishTotpSetup($code: String!) {
    payload: totpSetupFinish(code: $code) { recoveryCodes userErrors { field message } }
  }
`);

export type AuthenticatorKey = { secret: string; uri: string; qrCode: string };

type Props = {
  authenticatorKey: AuthenticatorKey;
  state: ReturnType<typeof useSubmit<"code">>;
  onCancel: () => void;
  onConfirmed: (recoveryCodes: readonly string[]) => void;
};

export function SetupForm({
  authenticatorKey: { secret, uri, qrCode },
  state,
  onCancel,
  onConfirmed,
}: Props) {
  const client = useClient();
  const { errors, setErrors, busy, submit } = state;

  async function confirm(form: HTMLFormElement) {
    const code = enteredCode(form);
    if (!code) return setErrors({ code: "Enter the code that the app shows." });
    const payload = await submit(client.mutation(FinishMutation, { code }, outsideWorkspace));
    if (payload) onConfirmed(payload.recoveryCodes);
  }

  return (
    <Form label="Confirm the app" errors={errors} onSubmit={confirm} className="flex flex-col gap-4">
      <img
        src={`data:image/svg+xml,${encodeURIComponent(qrCode)}`}
        alt="QR code of the key"
        className="size-48 self-center rounded-control border bg-[white]"
      />
      <a href={uri} className={buttonClass()}>
        Open in an app on this device
      </a>
      <figure
        aria-label="Key"
        className="flex items-center gap-2 rounded-control border bg-canvas py-2 ps-3 pe-1"
      >
        <div className="min-w-0 flex-1">
          <p className="font-medium text-caption text-ink-muted">Or type this key into the app</p>
          <code className="font-mono text-caption">{secret.match(/.{1,4}/g)?.join(" ")}</code>
        </div>
        <CopyButton text={secret} label="Copy key" />
      </figure>
      <CodeField inputMode="numeric" hint="The six digits that the app then shows." error={errors.code} />
      <FormActions busy={busy} onCancel={onCancel}>
        Confirm
      </FormActions>
    </Form>
  );
}
