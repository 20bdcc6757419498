import { MailPlus } from "lucide-react";
import { useQuery } from "urql";
import { Notice } from "@/components/notice";
import { Row, RowTitle } from "@/components/row";
import { Section, SectionBody } from "@/components/section";
import { revokeInvitation } from "@/components/tasks/revoke-invitation";
import type { Task } from "@/components/tasks/task";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import { QueryList } from "./query-list";
import { TicketMeta } from "./ticket-meta";

const InvitationsQuery = graphql(
  `query Invitations { admin { invitations { id note creator { username } createdAt expiresAt } } }`,
);

const InviteMutation = graphql(`
  mutation Invite($note: String) { payload: invitationCreate(note: $note) { url userErrors { field message } } }
`);

const SendMutation = graphql(`
  mutation MailInvitation($address: String!) {
    payload: invitationSend(address: $address) { userErrors { field message } }
  }
`);

const RevokeMutation = graphql(`
  mutation RevokeInvitation($id: ID!) { payload: invitationRevoke(id: $id) { userErrors { field message } } }
`);

const invite: Task = {
  dialog: {
    title: "New invitation",
    description: "You get a link with which one person can sign up.",
    submitLabel: "Make link",
    fields: [{ name: "note", label: "Note", hint: "Optional. Who it is for. Only admins see it." }],
  },
  run: (client, { note }) => client.mutation(InviteMutation, { note }),
  returnsSecret: true,
  successMessage: "Pass this link on",
  successDetail: "It is shown only now, and works once within 7 days.",
};

const inviteByMail: Task = {
  dialog: {
    title: "Invite by email",
    description: "We mail a link with which one person can sign up within 7 days.",
    submitLabel: "Send invitation",
    fields: [{ name: "address", label: "Email address", type: "email", required: true }],
  },
  run: (client, { address }) => client.mutation(SendMutation, { address }),
  successMessage: ({ address }) => `An invitation is on its way to ${address}`,
};

function revoke(id: string, note: string | null): Task {
  return revokeInvitation(note, (client) => client.mutation(RevokeMutation, { id }));
}

export function Invitations({ closed, sendsMail }: { closed: boolean; sendsMail: boolean }) {
  const query = useQuery({ query: InvitationsQuery, requestPolicy: "cache-and-network" });
  return (
    <Section
      title="Invitations"
      description="Each lets one person sign up. Used and expired ones leave this list."
      action={
        !closed && (
          <div className="flex flex-wrap gap-2">
            {sendsMail && (
              <TaskButton size="medium" task={inviteByMail}>
                Invite by email
              </TaskButton>
            )}
            <TaskButton primary task={invite}>
              New invitation
            </TaskButton>
          </div>
        )
      }
    >
      {closed && (
        <SectionBody>
          <Notice>
            Sign-up is closed, so invitations do not work. To use them, set LINNET_SIGNUP to invite on the
            server.
          </Notice>
        </SectionBody>
      )}
      <QueryList
        query={query}
        select={(data) => ({ nodes: data.admin.invitations })}
        keyOf={(invitation) => invitation.id}
        empty={{
          icon: MailPlus,
          title: "No open invitations",
          description: sendsMail
            ? "Mail one, or make a link to pass on yourself."
            : "This server sends no mail: you pass an invitation’s link on yourself.",
        }}
      >
        {({ id, note, ...ticket }, now) => (
          <Row
            actions={
              <TaskButton task={revoke(id, note)} subject={note || undefined}>
                Revoke
              </TaskButton>
            }
          >
            <RowTitle>{note ? <bdi>{note}</bdi> : <span className="text-ink-subtle">No note</span>}</RowTitle>
            <TicketMeta ticket={ticket} now={now} />
          </Row>
        )}
      </QueryList>
    </Section>
  );
}
