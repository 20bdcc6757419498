import { useState } from "react";
import { useClient } from "urql";
import { Dialog, FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";
import { RecoveryCodes, recoveryCodesHeading } from "./recovery-codes";

const RenewMutation = graphql(`
  mutation RenewRecoveryCodes {
    payload: recoveryCodesRenew { recoveryCodes userErrors { field message } }
  }
`);

const question = {
  title: "Make new recovery codes?",
  description: "The ones that you have now stop working.",
};

export function RenewDialog({ username, onClose }: { username: string; onClose: () => void }) {
  const client = useClient();
  const { errors, busy, submit } = useSubmit([]);
  const [codes, setCodes] = useState<readonly string[]>();
  // Closing it while the request runs would lose the new codes.
  const cancel = () => busy || onClose();

  async function renew() {
    setCodes((await submit(client.mutation(RenewMutation, {})))?.recoveryCodes);
  }

  return (
    <Dialog
      open
      keepOpen={codes !== undefined}
      onClose={cancel}
      {...(codes ? recoveryCodesHeading : question)}
    >
      {codes ? (
        <RecoveryCodes username={username} codes={codes} onDone={onClose} />
      ) : (
        <Form label="Make new codes" errors={errors} onSubmit={renew} className="flex flex-col gap-4">
          <FormActions busy={busy} onCancel={cancel}>
            Make new codes
          </FormActions>
        </Form>
      )}
    </Dialog>
  );
}
