import { useId, useState } from "react";
import { useClient, useQuery } from "urql";
import { Dialog, FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { TextField } from "@/components/text-field";
import { showToast } from "@/components/toasts";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";
import { isolate } from "@/lib/format";
import { type Role, roles } from "@/lib/roles";
import { RoleField } from "./role-field";

const OwnGroupsQuery = graphql(`query OwnGroups { security { identities { id groupNames } } }`);

const SetMutation = graphql(`
  mutation SetGroupRole($group: String!, $role: Role!) {
    payload: groupRoleSet(group: $group, role: $role) { userErrors { field message } }
  }
`);

export type GroupRole = { groupName: string; role: Role };

export function GroupRoleDialog({ existing, onClose }: { existing?: GroupRole; onClose: () => void }) {
  const client = useClient();
  const listId = useId();
  const [group, setGroup] = useState(existing?.groupName ?? "");
  const [role, setRole] = useState(existing?.role ?? "VIEWER");
  const { errors, busy, submit } = useSubmit(["group"]);
  const [{ data }] = useQuery({ query: OwnGroupsQuery });
  const ownGroups = new Set(data?.security.identities.flatMap(({ groupNames }) => groupNames));

  async function save() {
    if (!(await submit(client.mutation(SetMutation, { group, role })))) return;
    onClose();
    showToast(
      `${isolate(group.trim())} has the ${roles[role].label.toLowerCase()} role`,
      "It applies at each person’s next sign-in.",
    );
  }

  const title = existing ? `Change the role of ${isolate(group)}` : "Add a group";
  return (
    <Dialog
      open
      onClose={onClose}
      title={title}
      description="Somebody in several groups gets the highest role. Members who were invited keep theirs."
    >
      <Form label={title} errors={errors} onSubmit={save} className="flex flex-col gap-4">
        {!existing && (
          <TextField
            label="Group"
            hint="Exactly as the provider names it. Unless you are an admin, it must be one of yours."
            dir="auto"
            autoComplete="off"
            autoCapitalize="none"
            list={listId}
            required
            value={group}
            error={errors.group}
            onChange={(event) => setGroup(event.target.value)}
          />
        )}
        <datalist id={listId}>
          {[...ownGroups].map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <RoleField value={role} onChange={setRole} />
        <FormActions busy={busy} onCancel={onClose}>
          {existing ? "Change role" : "Add group"}
        </FormActions>
      </Form>
    </Dialog>
  );
}
