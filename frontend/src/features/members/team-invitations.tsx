import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { LoadingState } from "@/components/loading-state";
import { RelativeTime } from "@/components/relative-time";
import { Row, RowMeta, RowTitle } from "@/components/row";
import { NoRows, Section, SectionRows } from "@/components/section";
import { revokeInvitation } from "@/components/tasks/revoke-invitation";
import type { Task } from "@/components/tasks/task";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import { roles } from "@/lib/roles";
import { useNow } from "@/lib/use-now";
import { InviteButton } from "./invite";
import { InviteByMailButton } from "./invite-by-mail";

const InvitationsQuery = graphql(`
  query TeamInvitations { workspace { id invitations { id role note email creatorName createdAt expiresAt } } }
`);

const RevokeMutation = graphql(`
  mutation RevokeTeamInvitation($id: ID!) {
    payload: workspaceInvitationRevoke(id: $id) { userErrors { field message } }
  }
`);

function revoke(id: string, note: string): Task {
  return revokeInvitation(note, (client) => client.mutation(RevokeMutation, { id }));
}

export function TeamInvitations({ sendsMail, allowsSignUp }: { sendsMail: boolean; allowsSignUp: boolean }) {
  const now = useNow();
  const [{ data, error }, reload] = useQuery({ query: InvitationsQuery, requestPolicy: "cache-and-network" });
  return (
    <Section
      title="Invitations"
      description="Each lets one person join. Used and expired ones leave this list."
      action={
        <div className="flex flex-wrap gap-2">
          {sendsMail && <InviteByMailButton allowsSignUp={allowsSignUp} />}
          <InviteButton />
        </div>
      }
    >
      {!data || error ? (
        <LoadingState error={error} onRetry={reload} />
      ) : data.workspace.invitations.length === 0 ? (
        <NoRows>No open invitations.</NoRows>
      ) : (
        <SectionRows>
          {data.workspace.invitations.map(({ id, role, note, email, creatorName, createdAt, expiresAt }) => (
            <Row
              key={id}
              actions={
                <TaskButton task={revoke(id, email || note)} subject={email || note || undefined}>
                  Revoke
                </TaskButton>
              }
            >
              <RowTitle>
                {email || note ? (
                  <bdi>{email || note}</bdi>
                ) : (
                  <span className="text-ink-subtle">No note</span>
                )}
                <Badge>{roles[role].label}</Badge>
              </RowTitle>
              <RowMeta>
                Created <RelativeTime instant={createdAt} now={now} /> by <bdi>{creatorName}</bdi> · Expires{" "}
                <RelativeTime instant={expiresAt} now={now} />
              </RowMeta>
            </Row>
          ))}
        </SectionRows>
      )}
    </Section>
  );
}
