import { useState } from "react";
import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { Button } from "@/components/button";
import { LoadingState } from "@/components/loading-state";
import { Row, RowTitle } from "@/components/row";
import { NoRows, Section, SectionRows } from "@/components/section";
import type { Task } from "@/components/tasks/task";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import { isolate } from "@/lib/format";
import { roles } from "@/lib/roles";
import { type GroupRole, GroupRoleDialog } from "./group-role-dialog";

const GroupRolesQuery = graphql(`
  query GroupRoles { workspace { id groupRoles { groupName role } } }
`);

const RemoveMutation = graphql(`
  mutation RemoveGroupRole($group: String!) {
    payload: groupRoleRemove(group: $group) { userErrors { field message } }
  }
`);

function remove(group: string): Task {
  return {
    dialog: {
      title: `Remove the group ${isolate(group)}?`,
      description:
        "Its people lose this role when they next sign in through the provider. To end somebody’s access now, " +
        "also remove them under Members.",
      submitLabel: "Remove",
    },
    run: (client) => client.mutation(RemoveMutation, { group }),
    successMessage: `Removed the group ${isolate(group)}`,
  };
}

export function GroupRoles() {
  const [{ data, error }, reload] = useQuery({ query: GroupRolesQuery, requestPolicy: "cache-and-network" });
  const [open, setOpen] = useState<{ existing?: GroupRole }>();
  return (
    <Section
      title="Groups"
      description="People in these groups at the provider join when they sign in, and leave when they no longer are."
      action={<Button onClick={() => setOpen({})}>Add a group</Button>}
    >
      {!data || error ? (
        <LoadingState error={error} onRetry={reload} />
      ) : data.workspace.groupRoles.length === 0 ? (
        <NoRows>No group has a role here.</NoRows>
      ) : (
        <SectionRows>
          {data.workspace.groupRoles.map((existing) => (
            <GroupRow key={existing.groupName} {...existing} onChange={() => setOpen({ existing })} />
          ))}
        </SectionRows>
      )}
      {open && <GroupRoleDialog existing={open.existing} onClose={() => setOpen(undefined)} />}
    </Section>
  );
}

function GroupRow({ groupName, role, onChange }: GroupRole & { onChange: () => void }) {
  return (
    <Row
      actions={
        <>
          <Button size="small" aria-label={`Change role: ${groupName}`} onClick={onChange}>
            Change role
          </Button>
          <TaskButton task={remove(groupName)} subject={groupName}>
            Remove
          </TaskButton>
        </>
      }
    >
      <RowTitle>
        <bdi>{groupName}</bdi>
        <Badge tone={role === "OWNER" ? "accent" : "neutral"}>{roles[role].label}</Badge>
      </RowTitle>
    </Row>
  );
}
