import type { VariablesOf } from "gql.tada";
import { type ReactNode, useState } from "react";
import { type Client, useClient } from "urql";
import { Button } from "@/components/button";
import { Dialog, FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { SelectField } from "@/components/select-field";
import { TextField } from "@/components/text-field";
import { showToast } from "@/components/toasts";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";
import { type ByteUnit, byteUnits, unitFor } from "@/lib/bytes";

const SetDefault = graphql(`
  mutation SetStorageDefault($limit: StorageLimitInput!) {
    payload: storageDefaultSet(limit: $limit) { userErrors { field message } }
  }
`);

const SetUserLimit = graphql(`
  mutation SetUserStorageLimit($id: ID!, $limit: StorageLimitInput!) {
    payload: userStorageLimitSet(id: $id, limit: $limit) { userErrors { field message } }
  }
`);

const SetTeamLimit = graphql(`
  mutation SetTeamStorageLimit($id: ID!, $limit: StorageLimitInput!) {
    payload: workspaceStorageLimitSet(id: $id, limit: $limit) { userErrors { field message } }
  }
`);

type Limit = VariablesOf<typeof SetDefault>["limit"];

type Props = {
  title: string;
  /** Without either id, the dialog sets the server's default. */
  userId?: string;
  teamId?: string;
  limitBytes: number | null;
  followsDefault: boolean;
};

const unitOptions = (["KiB", "MiB", "GiB", "TiB"] as const).map((unit) => ({ value: unit, label: unit }));

function save(client: Client, { userId, teamId }: Pick<Props, "userId" | "teamId">, limit: Limit) {
  if (teamId) return client.mutation(SetTeamLimit, { id: teamId, limit });
  return userId
    ? client.mutation(SetUserLimit, { id: userId, limit })
    : client.mutation(SetDefault, { limit });
}

/** A button that opens the dialog for a storage limit. */
export function StorageLimitButton({ children, ...props }: Props & { children: ReactNode }) {
  const [open, setOpen] = useState(false);
  const who = props.teamId ? "A team" : "An account";
  return (
    <>
      <Button size="small" aria-label={props.title} onClick={() => setOpen(true)}>
        {children}
      </Button>
      <Dialog
        open={open}
        onClose={() => setOpen(false)}
        title={props.title}
        description={`${who} that reaches its limit keeps its links, but cannot add or edit any.`}
      >
        <LimitForm {...props} onClose={() => setOpen(false)} />
      </Dialog>
    </>
  );
}

function LimitForm(props: Props & { onClose: () => void }) {
  const { title, userId, teamId, limitBytes, followsDefault, onClose } = props;
  const defaultLabel = userId ? "The server’s default" : "The built-in default";
  const client = useClient();
  const { errors, setErrors, busy, submit } = useSubmit(["limit"]);
  const initialKind = limitBytes === null ? "NONE" : "SIZE";
  const initialBytes = limitBytes ?? byteUnits.GiB;
  const [kind, setKind] = useState<Limit["kind"]>(followsDefault ? "DEFAULT" : initialKind);
  const [unit, setUnit] = useState<ByteUnit>(unitFor(initialBytes));
  const [size, setSize] = useState(String(Number((initialBytes / byteUnits[unit]).toFixed(3))));

  async function handleSubmit() {
    const bytes = kind === "SIZE" ? Math.round(Number(size) * byteUnits[unit]) : null;
    if (bytes !== null && !Number.isSafeInteger(bytes)) {
      return setErrors({ limit: "Enter a number, such as 500 or 1.5." });
    }
    if (!(await submit(save(client, props, { kind, bytes })))) return;
    onClose();
    showToast(`${title} saved`);
  }

  return (
    <Form label={title} errors={errors} onSubmit={handleSubmit} className="flex flex-col gap-4">
      <SelectField
        label="Limit"
        value={kind}
        onChange={setKind}
        options={[
          { value: "DEFAULT", label: teamId ? "Share its oldest owner’s" : defaultLabel },
          { value: "SIZE", label: "A size" },
          { value: "NONE", label: "No limit" },
        ]}
      />
      {kind === "SIZE" && (
        <div className="flex gap-3">
          <TextField
            label="Size"
            inputMode="decimal"
            autoComplete="off"
            value={size}
            onChange={(event) => setSize(event.target.value)}
            error={errors.limit}
          />
          <SelectField label="Unit" value={unit} onChange={setUnit} options={unitOptions} />
        </div>
      )}
      <FormActions busy={busy} onCancel={onClose}>
        Save
      </FormActions>
    </Form>
  );
}
