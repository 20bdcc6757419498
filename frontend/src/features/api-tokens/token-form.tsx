import { useId, useState } from "react";
import { useClient } from "urql";
import { Checkbox } from "@/components/checkbox";
import { FormActions } from "@/components/dialog";
import { FieldMessage } from "@/components/field-message";
import { Form } from "@/components/form";
import { SelectField } from "@/components/select-field";
import { TextField } from "@/components/text-field";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";
import { useWorkspace } from "@/lib/workspace";
import { LimitFields, type TokenLimits } from "./limit-fields";
import { type Scope, scopes } from "./scopes";

const CreateTokenMutation = graphql(`
  mutation CreateToken($input: ApiTokenCreateInput!) {
    payload: apiTokenCreate(input: $input) { token userErrors { field message } }
  }
`);

const day = 86_400_000;
const lifetimes = [
  { value: 0, label: "Never" },
  { value: 7, label: "In 7 days" },
  { value: 30, label: "In 30 days" },
  { value: 90, label: "In 90 days" },
  { value: 365, label: "In a year" },
];

export type NewToken = { token: string; scopes: Scope[] };

export function TokenForm({
  onCreated,
  onCancel,
}: {
  onCreated: (newToken: NewToken) => void;
  onCancel: () => void;
}) {
  const client = useClient();
  const noteId = useId();
  const [name, setName] = useState("");
  const { canEdit } = useWorkspace();
  const [ticked, setTicked] = useState<Scope[]>(["CREATE"]);
  const chosen: Scope[] = canEdit ? ticked : ["READ"];
  const [days, setDays] = useState(0);
  const [limits, setLimits] = useState<TokenLimits>({ tag: "", domain: "" });
  const { errors, busy, submit } = useSubmit(["name", "scopes", "tag", "domain", "expiresAt"]);

  async function create() {
    const expiresAt = days > 0 ? new Date(Date.now() + days * day).toISOString() : null;
    const limitInput = { tag: limits.tag.trim() || null, domain: limits.domain || null };
    const payload = await submit(
      client.mutation(CreateTokenMutation, { input: { name, scopes: chosen, expiresAt, ...limitInput } }),
    );
    if (payload?.token) onCreated({ token: payload.token, scopes: chosen });
  }

  return (
    <Form label="New token" errors={errors} onSubmit={create} className="flex flex-col gap-5">
      <TextField
        label="Name"
        placeholder="Newsletter script"
        autoComplete="off"
        dir="auto"
        required
        hint={
          canEdit
            ? "Shown in the history of the links that it changes."
            : "Shown to you and the team’s owners."
        }
        value={name}
        error={errors.name}
        onChange={(event) => setName(event.target.value)}
      />
      <fieldset aria-describedby={errors.scopes && noteId} className="flex flex-col gap-2.5">
        <legend className="mb-2 font-medium">What it may do</legend>
        {!canEdit && (
          <p className="text-ink-muted">It can read this team’s links and their clicks, as you can.</p>
        )}
        {canEdit &&
          scopes.map(({ value, label, description }) => (
            <Checkbox
              key={value}
              label={label}
              note={description}
              checked={chosen.includes(value)}
              onChange={(on) =>
                setTicked(on ? [...chosen, value] : chosen.filter((scope) => scope !== value))
              }
            />
          ))}
        <FieldMessage id={noteId} error={errors.scopes} />
      </fieldset>
      <SelectField
        label="Expires"
        options={lifetimes}
        value={days}
        error={errors.expiresAt}
        onChange={setDays}
      />
      <LimitFields value={limits} errors={errors} onChange={setLimits} />
      <FormActions busy={busy} onCancel={onCancel}>
        Create token
      </FormActions>
    </Form>
  );
}
