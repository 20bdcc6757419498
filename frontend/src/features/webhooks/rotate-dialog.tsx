import { type ComponentProps, useState } from "react";
import { useClient } from "urql";
import { Checkbox } from "@/components/checkbox";
import { Dialog, FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";
import { SecretDialog } from "./secret-dialog";
import { WebhookFragment } from "./webhook";

const RotateMutation = graphql(
  `mutation RotateWebhookSecret($id: ID!, $revokeOld: Boolean!) {
    payload: webhookRotateSecret(id: $id, revokeOld: $revokeOld) {
      webhook { ...WebhookDetails }
      secret
      userErrors { field message }
    }
  }`,
  [WebhookFragment],
);

type Props = Pick<ComponentProps<typeof Dialog>, "onClose" | "finalFocus"> & { id: string };

export function RotateDialog({ id, onClose, finalFocus }: Props) {
  const client = useClient();
  const { errors, busy, submit } = useSubmit([]);
  const [revokeOld, setRevokeOld] = useState(false);
  const [secret, setSecret] = useState<string | null>();
  // Closing it while the request runs would lose the new secret.
  const cancel = () => busy || onClose();

  async function rotate() {
    const payload = await submit(client.mutation(RotateMutation, { id, revokeOld }));
    setSecret(payload?.secret);
  }

  if (secret) return <SecretDialog secret={secret} onClose={onClose} finalFocus={finalFocus} />;
  return (
    <Dialog
      open
      onClose={cancel}
      title="Rotate the secret?"
      description="For 24 hours, requests are signed with both secrets, so you have time to update the receiver."
    >
      <Form label="Rotate the secret" errors={errors} onSubmit={rotate} className="flex flex-col gap-4">
        <Checkbox
          label="Stop using the old secret now"
          note="The receiver will refuse requests until it has the new one."
          checked={revokeOld}
          onChange={setRevokeOld}
        />
        <FormActions busy={busy} onCancel={cancel}>
          Rotate
        </FormActions>
      </Form>
    </Dialog>
  );
}
