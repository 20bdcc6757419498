import { useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { Dialog, FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { TextField } from "@/components/text-field";
import { showToast } from "@/components/toasts";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";
import type { Role } from "@/lib/roles";
import { NeedsAccountNotice } from "./needs-account-notice";
import { RoleField } from "./role-field";

const SendMutation = graphql(`
  mutation MailMemberInvitation($address: String!, $role: Role!) {
    payload: workspaceInvitationSend(address: $address, role: $role) { userErrors { field message } }
  }
`);

type Props = {
  /** Whether somebody without an account can make one with this person's invitation. */
  allowsSignUp: boolean;
};

export function InviteByMailButton(props: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>Invite by email</Button>
      {open && <InviteByMailDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function InviteByMailDialog({ allowsSignUp, onClose }: Props & { onClose: () => void }) {
  const client = useClient();
  const [role, setRole] = useState<Role>("EDITOR");
  const { errors, busy, submit } = useSubmit(["address"]);

  async function send(form: HTMLFormElement) {
    const address = String(new FormData(form).get("address")).trim();
    if (!(await submit(client.mutation(SendMutation, { address, role })))) return;
    onClose();
    showToast(`An invitation is on its way to ${address}`);
  }

  return (
    <Dialog
      open
      onClose={onClose}
      keepOpen={busy}
      title="Invite by email"
      description="We mail a link with which one person can join this team within 7 days."
    >
      <Form label="Invite by email" errors={errors} onSubmit={send} className="flex flex-col gap-5">
        <TextField
          label="Email address"
          name="address"
          type="email"
          autoComplete="off"
          required
          error={errors.address}
        />
        <RoleField value={role} onChange={setRole} />
        {!allowsSignUp && <NeedsAccountNotice />}
        <FormActions busy={busy} onCancel={onClose}>
          Send invitation
        </FormActions>
      </Form>
    </Dialog>
  );
}
