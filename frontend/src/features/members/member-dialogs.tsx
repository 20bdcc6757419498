import { type ComponentProps, useState } from "react";
import { useClient } from "urql";
import { Dialog } from "@/components/dialog";
import { showToast } from "@/components/toasts";
import { graphql } from "@/lib/api/graphql";
import { useProviderName } from "@/lib/api/use-provider";
import { errorMessageOf } from "@/lib/api/use-submit";
import { isolate } from "@/lib/format";
import { type Role, roles } from "@/lib/roles";
import { goHome, reloadWorkspaces, useWorkspace } from "@/lib/workspace";
import { MemberForm } from "./member-form";
import { RoleField } from "./role-field";

const SetRoleMutation = graphql(`
  mutation SetMemberRole($userId: ID!, $role: Role!) {
    payload: memberSetRole(userId: $userId, role: $role) { userErrors { field message } }
  }
`);

const RemoveMutation = graphql(`
  mutation RemoveMember($userId: ID!) { payload: memberRemove(userId: $userId) { userErrors { field message } } }
`);

export type Member = { userId: string; username: string; role: Role; fromGroup: boolean };

const removal = "They lose access at once. The links that they made stay in the team, and keep working.";
const rejoins = " While one of their groups has a role here, they join again at their next sign-in.";
const leaving = "The links that you made stay in the team. To come back, you need a new invitation";

type DialogProps = Pick<ComponentProps<typeof Dialog>, "onClose" | "finalFocus">;

export function RoleDialog({ member, ...dialog }: DialogProps & { member: Member }) {
  const client = useClient();
  const { userId, username } = member;
  const [role, setRole] = useState(member.role);

  async function save() {
    // Without a choice, a list that is out of date would undo another owner's change.
    if (role !== member.role) {
      const failure = errorMessageOf(await client.mutation(SetRoleMutation, { userId, role }));
      if (failure) return failure;
      // It may be the user's own role.
      await reloadWorkspaces(client);
      showToast(`${username} is now ${roles[role].noun}`);
    }
    dialog.onClose();
  }

  return (
    <Dialog
      open
      {...dialog}
      title={`Change the role of ${username}`}
      description={
        member.fromGroup
          ? "It applies at once. They then stay a member with this role, whatever groups they are in."
          : "It applies at once."
      }
    >
      <MemberForm
        userId={userId}
        newRole={role}
        action="Change role"
        onConfirm={save}
        onClose={dialog.onClose}
      >
        <RoleField value={role} onChange={setRole} />
      </MemberForm>
    </Dialog>
  );
}

export function RemoveDialog({
  member: { userId, username, fromGroup },
  ...dialog
}: DialogProps & { member: Member }) {
  const client = useClient();

  async function remove() {
    const failure = errorMessageOf(await client.mutation(RemoveMutation, { userId }));
    if (failure) return failure;
    dialog.onClose();
    showToast(`Removed ${username}`);
  }

  return (
    <Dialog
      open
      {...dialog}
      title={`Remove ${username}?`}
      description={fromGroup ? removal + rejoins : removal}
    >
      <MemberForm
        userId={userId}
        newRole={null}
        action="Remove"
        onConfirm={remove}
        onClose={dialog.onClose}
      />
    </Dialog>
  );
}

export function LeaveDialog({ userId, ...dialog }: DialogProps & { userId: string }) {
  const client = useClient();
  const name = isolate(useWorkspace().name);
  const hasProvider = useProviderName() !== undefined;

  async function leave() {
    const failure = errorMessageOf(await client.mutation(RemoveMutation, { userId }));
    return failure ?? goHome(`You left ${name}`);
  }

  return (
    <Dialog
      open
      {...dialog}
      title={`Leave ${name}?`}
      description={hasProvider ? `${leaving}, or a group that has a role here.` : `${leaving}.`}
    >
      <MemberForm userId={userId} newRole={null} action="Leave" onConfirm={leave} onClose={dialog.onClose} />
    </Dialog>
  );
}
