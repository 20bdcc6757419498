import { useState } from "react";
import { useClient } from "urql";
import { AliasField } from "@/components/alias-field";
import { FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { graphql } from "@/lib/api/graphql";
import { LinkDetailsFragment } from "@/lib/api/link-details";
import { useSubmit } from "@/lib/api/use-submit";

const AddAliasMutation = graphql(
  `mutation AddAlias($id: ID!, $alias: String!) {
    payload: linkAliasAdd(id: $id, alias: $alias) { link { ...LinkDetails } userErrors { field message } }
  }`,
  [LinkDetailsFragment],
);

export function AddAlias({ id, publicUrl, onClose }: { id: string; publicUrl: string; onClose: () => void }) {
  const client = useClient();
  const [alias, setAlias] = useState("");
  const { errors, setErrors, busy, submit } = useSubmit(["alias"]);

  function type(text: string) {
    setAlias(text);
    setErrors({});
  }

  async function add() {
    if (await submit(client.mutation(AddAliasMutation, { id, alias }))) onClose();
  }

  return (
    <Form label="New alias" errors={errors} onSubmit={add} className="flex flex-col gap-4">
      <AliasField
        value={alias}
        onChange={type}
        linkId={id}
        publicUrl={publicUrl}
        hint="Letters, digits, emoji or - _ . ~ /"
        error={errors.alias}
      />
      <FormActions busy={busy} onCancel={onClose}>
        Add alias
      </FormActions>
    </Form>
  );
}
