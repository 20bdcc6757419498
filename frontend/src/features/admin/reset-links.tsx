import { KeyRound } from "lucide-react";
import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { Row, RowTitle } from "@/components/row";
import { Section } from "@/components/section";
import type { Task } from "@/components/tasks/task";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import type { View } from "./admin-search";
import { PageFragment, pageVariables } from "./paging";
import { QueryList } from "./query-list";
import { TicketMeta } from "./ticket-meta";

const ResetLinksQuery = graphql(
  `query ResetLinks($first: Int, $after: String, $last: Int, $before: String) {
    admin {
      resetLinks(first: $first, after: $after, last: $last, before: $before) {
        nodes { id user { id username disabled } creator { username } createdAt expiresAt }
        pageInfo { ...AdminPageInfo }
      }
    }
  }`,
  [PageFragment],
);

const RevokeMutation = graphql(`
  mutation RevokeResetLink($id: ID!) { payload: resetLinkRevoke(id: $id) { userErrors { field message } } }
`);

function revoke(id: string, username: string): Task {
  return {
    dialog: {
      title: `Revoke the reset link for ${username}?`,
      description: "It stops working at once. The password stays as it is.",
      submitLabel: "Revoke",
    },
    run: (client) => client.mutation(RevokeMutation, { id }),
    successMessage: `Revoked the reset link for ${username}`,
  };
}

export function ResetLinks({ view }: { view: View }) {
  const query = useQuery({
    query: ResetLinksQuery,
    variables: pageVariables(view),
    requestPolicy: "cache-and-network",
  });
  return (
    <Section title="Password-reset links" description="Whoever has one can choose that account’s password.">
      <QueryList
        query={query}
        select={(data) => data.admin.resetLinks}
        keyOf={({ id }) => id}
        view={view}
        empty={{
          icon: KeyRound,
          title: "No open reset links",
          description: "Make one under Users, with Manage.",
        }}
      >
        {({ id, user, ...ticket }, now) => (
          <Row
            actions={
              <TaskButton task={revoke(id, user.username)} subject={`reset link for ${user.username}`}>
                Revoke
              </TaskButton>
            }
          >
            <RowTitle>
              <bdi>{user.username}</bdi>
              {user.disabled && <Badge tone="warning">Refused while disabled</Badge>}
            </RowTitle>
            <TicketMeta ticket={ticket} now={now} />
          </Row>
        )}
      </QueryList>
    </Section>
  );
}
