import { useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { Dialog, DialogActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { Section } from "@/components/section";
import { TextField } from "@/components/text-field";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";

const DeleteAccountMutation = graphql(`
  mutation DeleteAccount($password: String!) {
    payload: accountDelete(password: $password) { userErrors { field message } }
  }
`);

export function DeleteAccount({ username, onDeleted }: { username: string; onDeleted: () => void }) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <Section
      title="Delete account"
      description="Deletes your links with their clicks. Every short link that you have shared stops working."
      action={
        <Button className="text-danger" onClick={() => setOpen(true)}>
          Delete account
        </Button>
      }
    >
      <Dialog
        open={open}
        onClose={close}
        title={`Delete the account ${username}?`}
        description={
          "All its links stop working at once, and nobody can ever use their " +
          "codes again. This cannot be undone."
        }
      >
        <Confirmation onCancel={close} onDeleted={onDeleted} />
      </Dialog>
    </Section>
  );
}

function Confirmation({ onCancel, onDeleted }: { onCancel: () => void; onDeleted: () => void }) {
  const client = useClient();
  const { errors, busy, submit } = useSubmit(["password"]);

  async function confirm(form: HTMLFormElement) {
    const password = String(new FormData(form).get("password"));
    if (await submit(client.mutation(DeleteAccountMutation, { password }))) onDeleted();
  }

  return (
    <Form label="Confirm deletion" errors={errors} onSubmit={confirm} className="flex flex-col gap-4">
      <TextField
        label="Your password"
        name="password"
        type="password"
        autoComplete="current-password"
        required
        error={errors.password}
      />
      <DialogActions>
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" variant="primary" busy={busy}>
          Delete for good
        </Button>
      </DialogActions>
    </Form>
  );
}
