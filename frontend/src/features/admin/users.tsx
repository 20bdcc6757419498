import { Link } from "@tanstack/react-router";
import type { ResultOf } from "gql.tada";
import { UsersRound } from "lucide-react";
import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { RelativeTime } from "@/components/relative-time";
import { Row, RowMeta, RowTitle } from "@/components/row";
import { SearchBox } from "@/components/search-box";
import { Section, SectionBody } from "@/components/section";
import { type MenuEntry, TaskMenu } from "@/components/tasks/task-menu";
import { graphql } from "@/lib/api/graphql";
import { formatCount, formatLinkCount } from "@/lib/format";
import type { View } from "./admin-search";
import { PageFragment, pageVariables, searchText } from "./paging";
import { QueryList } from "./query-list";
import { transferLinks } from "./transfer-task";
import { UserStorage, UserStorageButton } from "./user-storage";
import {
  blockLinks,
  clearSecondFactor,
  demote,
  disable,
  enable,
  promote,
  resetPassword,
  unblockLinks,
} from "./user-tasks";

const UsersQuery = graphql(
  `query AdminUsers($search: String, $first: Int, $after: String, $last: Int, $before: String) {
    admin {
      users(search: $search, first: $first, after: $after, last: $last, before: $before) {
        nodes {
          id username admin disabled hasSecondFactor createdAt linkCount linkCountElsewhere
          storage { usedBytes limitBytes hasOwnLimit }
          soleOwnerOf { id name }
        }
        pageInfo { ...AdminPageInfo }
      }
    }
  }`,
  [PageFragment],
);

type User = ResultOf<typeof UsersQuery>["admin"]["users"]["nodes"][number];
type Props = { view: View; viewerId: string; allowsPasswords: boolean; onSelfDemoted: () => void };

export function Users({ view, viewerId, allowsPasswords, onSelfDemoted }: Props) {
  const query = useQuery({
    query: UsersQuery,
    variables: { search: searchText(view), ...pageVariables(view) },
    requestPolicy: "cache-and-network",
  });

  function entries(user: User): MenuEntry[] {
    const own = [{ label: "Remove as admin", task: { ...demote(user), onDone: onSelfDemoted } }];
    return [...(user.id === viewerId ? own : accountEntries(user, allowsPasswords)), ...linkEntries(user)];
  }

  return (
    <Section title="Users" description="Every account, newest first.">
      <SectionBody>
        <SearchBox label="Search users" value={view.search.q ?? ""} onChange={view.onChange} />
      </SectionBody>
      <QueryList
        query={query}
        select={(data) => data.admin.users}
        keyOf={(user) => user.id}
        view={view}
        empty={{
          icon: UsersRound,
          title: "No users",
          description: "Accounts appear here as people sign up.",
        }}
      >
        {(user, now) => (
          <Row
            actions={
              <>
                <UserStorageButton user={user} />
                <TaskMenu subject={user.username} entries={entries(user)} />
              </>
            }
          >
            <RowTitle>
              <bdi>{user.username}</bdi>
              {user.id === viewerId && <Badge>You</Badge>}
              {user.admin && <Badge tone="accent">Admin</Badge>}
              {user.hasSecondFactor && <Badge>Second factor</Badge>}
              {user.disabled && <Badge tone="warning">Disabled</Badge>}
            </RowTitle>
            <RowMeta>
              <Link
                to="/admin"
                search={{ tab: "links", owner: user.id }}
                className="rounded-sm underline underline-offset-2"
              >
                {formatLinkCount(user.linkCount)}
                {user.linkCountElsewhere > 0 &&
                  `, and ${formatCount(user.linkCountElsewhere)} in other workspaces`}
              </Link>{" "}
              · Joined <RelativeTime instant={user.createdAt} now={now} />
            </RowMeta>
            <UserStorage user={user} />
          </Row>
        )}
      </QueryList>
    </Section>
  );
}

function accountEntries(user: User, allowsPasswords: boolean): MenuEntry[] {
  const transfer = {
    label: user.disabled ? "Transfer links" : "Disable and transfer links",
    task: transferLinks(user),
  };
  return [
    ...(allowsPasswords ? [{ label: "Reset password", task: resetPassword(user) }] : []),
    ...(user.hasSecondFactor ? [{ label: "Clear second factor", task: clearSecondFactor(user) }] : []),
    user.admin
      ? { label: "Remove as admin", task: demote(user) }
      : { label: "Make admin", task: promote(user) },
    user.disabled ? { label: "Enable", task: enable(user) } : { label: "Disable", task: disable(user) },
    ...(user.linkCount > 0 ? [transfer] : []),
  ];
}

function linkEntries(user: User): MenuEntry[] {
  if (user.linkCount + user.linkCountElsewhere === 0) return [];
  return [
    { label: "Block all links", task: blockLinks(user) },
    { label: "Unblock all links", task: unblockLinks(user) },
  ];
}
