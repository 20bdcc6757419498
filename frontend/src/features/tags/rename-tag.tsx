import { useState } from "react";
import { useClient } from "urql";
import { FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { TextField } from "@/components/text-field";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";

const RenameMutation = graphql(`
  mutation RenameTag($name: String!, $newName: String!) {
    payload: tagRename(name: $name, newName: $newName) { userErrors { field message } }
  }
`);

type Props = { name: string; onDone: () => void; onCancel: () => void };

export function RenameTag({ name, onDone, onCancel }: Props) {
  const client = useClient();
  const [newName, setNewName] = useState(name);
  const { errors, busy, submit } = useSubmit(["newName"]);

  async function rename() {
    if (await submit(client.mutation(RenameMutation, { name, newName }))) onDone();
  }

  return (
    <Form label="Rename tag" errors={errors} onSubmit={rename} className="flex flex-col gap-4">
      <TextField
        label="New name"
        dir="auto"
        autoComplete="off"
        required
        value={newName}
        error={errors.newName}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setNewName(event.target.value)}
      />
      <FormActions busy={busy} onCancel={onCancel}>
        Rename
      </FormActions>
    </Form>
  );
}
