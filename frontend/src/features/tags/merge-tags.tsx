import { useState } from "react";
import { useClient } from "urql";
import { FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { TagInput } from "@/components/tag-input";
import { TextField } from "@/components/text-field";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";

const MergeMutation = graphql(`
  mutation MergeTags($names: [String!]!, $into: String!) {
    payload: tagMerge(names: $names, into: $into) { userErrors { field message } }
  }
`);

type Props = { name: string; onDone: () => void; onCancel: () => void };

export function MergeTags({ name, onDone, onCancel }: Props) {
  const client = useClient();
  const [names, setNames] = useState([name]);
  const [into, setInto] = useState("");
  const { errors, busy, submit } = useSubmit(["names", "into"]);

  async function merge() {
    if (await submit(client.mutation(MergeMutation, { names, into }))) onDone();
  }

  return (
    <Form label="Merge tags" errors={errors} onSubmit={merge} className="flex flex-col gap-4">
      <TextField
        label="Tag to keep"
        dir="auto"
        autoComplete="off"
        required
        hint="One of your tags, or a new name."
        value={into}
        error={errors.into}
        onChange={(event) => setInto(event.target.value)}
      />
      <TagInput label="Tags to replace" value={names} error={errors.names} onChange={setNames} />
      <FormActions busy={busy} onCancel={onCancel}>
        Merge
      </FormActions>
    </Form>
  );
}
