import { useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { Form } from "@/components/form";
import { Section, SectionBody } from "@/components/section";
import { SuccessMessage } from "@/components/success-message";
import { TextField } from "@/components/text-field";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";
import { reloadWorkspaces, useWorkspace } from "@/lib/workspace";

const RenameMutation = graphql(`
  mutation RenameTeam($name: String!) {
    payload: workspaceRename(name: $name) { userErrors { field message } }
  }
`);

export function RenameTeam() {
  const client = useClient();
  const workspace = useWorkspace();
  const [draft, setDraft] = useState<string>();
  const [done, setDone] = useState(false);
  const { errors, busy, submit } = useSubmit(["name"]);

  async function rename() {
    setDone(false);
    if (draft === undefined || !(await submit(client.mutation(RenameMutation, { name: draft })))) return;
    await reloadWorkspaces(client);
    setDraft((typed) => (typed === draft ? undefined : typed));
    setDone(true);
  }

  return (
    <Section
      title="Name"
      description="Members and invited people see it. Short links and addresses do not change."
    >
      <SectionBody>
        <Form
          label="Rename the team"
          errors={errors}
          onSubmit={rename}
          className="flex max-w-md flex-col gap-4"
        >
          <TextField
            label="Team name"
            hideLabel
            dir="auto"
            autoComplete="off"
            required
            value={draft ?? workspace.name}
            error={errors.name}
            onChange={(event) => {
              setDraft(event.target.value);
              setDone(false);
            }}
          />
          <div className="flex flex-wrap items-center gap-3">
            <Button type="submit" busy={busy}>
              Rename
            </Button>
            <SuccessMessage>{done && "Renamed"}</SuccessMessage>
          </div>
        </Form>
      </SectionBody>
    </Section>
  );
}
