import { useState } from "react";
import { useClient } from "urql";
import { Dialog, FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { TextField } from "@/components/text-field";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";
import { goToWorkspace } from "@/lib/workspace";

const CreateWorkspaceMutation = graphql(`
  mutation CreateWorkspace($name: String!) {
    payload: workspaceCreate(name: $name) { workspace { id personal } userErrors { field message } }
  }
`);

export function CreateWorkspaceDialog({ onClose }: { onClose: () => void }) {
  const client = useClient();
  const [name, setName] = useState("");
  const { errors, busy, submit } = useSubmit(["name"]);

  async function create() {
    if (busy) return;
    const payload = await submit(client.mutation(CreateWorkspaceMutation, { name }));
    if (!payload?.workspace) return;
    onClose();
    goToWorkspace(payload.workspace);
  }

  return (
    <Dialog
      open
      onClose={onClose}
      title="Create a workspace"
      description="Share links and analytics with a team. They stay when somebody leaves. You will be its owner."
    >
      <Form label="New workspace" errors={errors} onSubmit={create} className="flex flex-col gap-4">
        <TextField
          label="Name"
          dir="auto"
          autoComplete="off"
          placeholder="Marketing"
          value={name}
          error={errors.name}
          onChange={(event) => setName(event.target.value)}
        />
        <FormActions busy={busy} onCancel={onClose}>
          Create workspace
        </FormActions>
      </Form>
    </Dialog>
  );
}
