import { useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { Dialog, FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { Notice } from "@/components/notice";
import { OneTimeSecret } from "@/components/one-time-secret";
import { Snippet } from "@/components/snippet";
import { TextField } from "@/components/text-field";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";
import type { Role } from "@/lib/roles";
import { NeedsAccountNotice } from "./needs-account-notice";
import { RoleField } from "./role-field";

const InviteMutation = graphql(`
  mutation InviteMember($role: Role!, $note: String) {
    payload: workspaceInvitationCreate(role: $role, note: $note) { url allowsSignUp userErrors { field message } }
  }
`);

export function InviteButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="primary" onClick={() => setOpen(true)}>
        New invitation
      </Button>
      {open && <InviteDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function InviteDialog({ onClose }: { onClose: () => void }) {
  const client = useClient();
  const [role, setRole] = useState<Role>("EDITOR");
  const [created, setCreated] = useState<{ url: string; allowsSignUp: boolean }>();
  const { errors, busy, submit } = useSubmit(["note"]);
  // Closing it while the request runs would lose the link.
  const cancel = () => busy || onClose();

  async function create(form: HTMLFormElement) {
    const note = String(new FormData(form).get("note")).trim();
    const payload = await submit(client.mutation(InviteMutation, { role, note }));
    if (payload?.url) setCreated({ url: payload.url, allowsSignUp: payload.allowsSignUp });
  }

  return (
    <Dialog
      open
      onClose={cancel}
      keepOpen={created !== undefined}
      title={created ? "Pass this link on" : "New invitation"}
      description={
        created
          ? "It is shown only now, and works once within 7 days."
          : "You get a link with which one person can join this team."
      }
    >
      {created ? (
        <OneTimeSecret onDone={onClose}>
          <Snippet label="Link" text={created.url} />
          {created.allowsSignUp ? (
            <Notice>Somebody who has no account yet can make one with it.</Notice>
          ) : (
            <NeedsAccountNotice />
          )}
        </OneTimeSecret>
      ) : (
        <Form label="New invitation" errors={errors} onSubmit={create} className="flex flex-col gap-5">
          <TextField
            label="Note"
            name="note"
            dir="auto"
            autoComplete="off"
            hint="Optional. Who it is for. Only owners see it."
            error={errors.note}
          />
          <RoleField value={role} onChange={setRole} />
          <FormActions busy={busy} onCancel={cancel}>
            Make link
          </FormActions>
        </Form>
      )}
    </Dialog>
  );
}
