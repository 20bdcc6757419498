import { useState } from "react";
import { useClient, useQuery } from "urql";
import { Button } from "@/components/button";
import { Dialog, FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { LoadingState } from "@/components/loading-state";
import { Notice } from "@/components/notice";
import { Section } from "@/components/section";
import { SelectField } from "@/components/select-field";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";

const RequirementQuery = graphql(`
  query SecondFactorRequirement { admin { secondFactorRequiredOf } security { secondFactor { enabled } } }
`);

const RequireMutation = graphql(`
  mutation RequireSecondFactor($of: SecondFactorRequirement!) {
    payload: secondFactorRequire(of: $of) { userErrors { field message } }
  }
`);

const options = [
  { value: "NOBODY", label: "Nobody" },
  { value: "ADMINS", label: "Admins" },
  { value: "EVERYBODY", label: "Everybody" },
] as const;

type Requirement = (typeof options)[number]["value"];

const descriptions: Record<Requirement, string> = {
  NOBODY: "A code from an authenticator app is optional for everybody.",
  ADMINS: "Admins must use an authenticator app.",
  EVERYBODY: "Everybody must use an authenticator app.",
};

export function SecondFactorRequirement() {
  const [{ data, error }, reload] = useQuery({ query: RequirementQuery, requestPolicy: "cache-and-network" });
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  const current = data?.admin.secondFactorRequiredOf;

  return (
    <Section
      title="Second factor"
      description={current && `${descriptions[current]} The Users tab shows who has one.`}
      action={current && <Button onClick={() => setOpen(true)}>Change requirement</Button>}
    >
      {current ? (
        <Dialog
          open={open}
          onClose={close}
          title="Who must have a second factor?"
          description="Those who have none must set one up before they can go on. Links and API tokens keep working."
        >
          <RequirementForm current={current} hasOwn={data.security.secondFactor.enabled} onClose={close} />
        </Dialog>
      ) : (
        <LoadingState error={error} onRetry={reload} />
      )}
    </Section>
  );
}

type FormProps = { current: Requirement; hasOwn: boolean; onClose: () => void };

function RequirementForm({ current, hasOwn, onClose }: FormProps) {
  const client = useClient();
  const { errors, busy, submit } = useSubmit([]);
  const [choice, setChoice] = useState(current);

  async function save() {
    if (await submit(client.mutation(RequireMutation, { of: choice }))) onClose();
  }

  return (
    <Form label="Require a second factor" errors={errors} onSubmit={save} className="flex flex-col gap-4">
      <SelectField label="Required of" value={choice} options={options} onChange={setChoice} />
      {choice !== "NOBODY" && !hasOwn && !errors.form && (
        <Notice tone="warning">This includes you, and you have none yet.</Notice>
      )}
      <FormActions busy={busy} onCancel={onClose}>
        Save
      </FormActions>
    </Form>
  );
}
