import { useState } from "react";
import { useClient, useQuery } from "urql";
import { Button } from "@/components/button";
import { Checkbox } from "@/components/checkbox";
import { Form } from "@/components/form";
import { LoadingState } from "@/components/loading-state";
import { Section, SectionBody } from "@/components/section";
import { SelectField } from "@/components/select-field";
import { SuccessMessage } from "@/components/success-message";
import { graphql } from "@/lib/api/graphql";
import { useDomains } from "@/lib/api/use-domains";
import { useSubmit } from "@/lib/api/use-submit";

const DefaultsQuery = graphql(`query SettingsDefaults { workspace { id defaults { domain forwardQuery } } }`);

const SetDefaultsMutation = graphql(`
  mutation SetDefaults($input: LinkDefaultsInput!) {
    payload: workspaceDefaultsSet(input: $input) {
      workspace { id defaults { domain forwardQuery } }
      userErrors { field message }
    }
  }
`);

type Defaults = { domain: string; forwardQuery: boolean };

export function LinkDefaults() {
  const [{ data, error }, reload] = useQuery({ query: DefaultsQuery, requestPolicy: "cache-and-network" });
  return (
    <Section
      title="Defaults for new links"
      description="What the form for a new link starts with. Existing links, imports and the API do not go by them."
    >
      {data ? (
        <DefaultsForm saved={data.workspace.defaults} />
      ) : (
        <LoadingState error={error} onRetry={reload} />
      )}
    </Section>
  );
}

function DefaultsForm({ saved }: { saved: Defaults }) {
  const client = useClient();
  const domains = useDomains().filter((domain) => domain.usable);
  // Only what was edited is sent, so that saving does not undo another owner's change.
  const [edits, setEdits] = useState<Partial<Defaults>>({});
  const [done, setDone] = useState(false);
  const { errors, busy, submit } = useSubmit(domains.length > 1 ? ["domain"] : []);

  function edit(changes: Partial<Defaults>) {
    setEdits({ ...edits, ...changes });
    setDone(false);
  }

  async function save() {
    setDone(false);
    if (!(await submit(client.mutation(SetDefaultsMutation, { input: edits })))) return;
    setEdits({});
    setDone(true);
  }

  return (
    <SectionBody>
      <Form label="Defaults" errors={errors} onSubmit={save} className="flex max-w-md flex-col gap-4">
        {domains.length > 1 && (
          <SelectField
            label="Domain"
            options={domains.map(({ host }) => ({ value: host, label: host }))}
            value={edits.domain ?? saved.domain}
            error={errors.domain}
            onChange={(domain) => edit({ domain })}
          />
        )}
        <Checkbox
          label="Forward the visitor’s query"
          note="A query such as ?ref=mail is passed on to the destination."
          checked={edits.forwardQuery ?? saved.forwardQuery}
          onChange={(forwardQuery) => edit({ forwardQuery })}
        />
        <div className="flex flex-wrap items-center gap-3">
          <Button type="submit" busy={busy}>
            Save defaults
          </Button>
          <SuccessMessage>{done && "Saved"}</SuccessMessage>
        </div>
      </Form>
    </SectionBody>
  );
}
