import { Link } from "@tanstack/react-router";
import type { ResultOf } from "gql.tada";
import { UsersRound } from "lucide-react";
import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { nothingPicked } from "@/components/picker";
import { RelativeTime } from "@/components/relative-time";
import { Row, RowMeta, RowTitle } from "@/components/row";
import { SearchBox } from "@/components/search-box";
import { Section, SectionBody } from "@/components/section";
import type { Task } from "@/components/tasks/task";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import { formatBytes, formatStorageUse, isStorageFull } from "@/lib/bytes";
import { formatCountOf, formatLinkCount, isolate } from "@/lib/format";
import type { View } from "./admin-search";
import { PageFragment, pageVariables, searchText } from "./paging";
import { AccountPicker } from "./picker";
import { QueryList } from "./query-list";
import { StorageLimitButton } from "./storage-limit-dialog";

const TeamsQuery = graphql(
  `query AdminTeams($search: String, $first: Int, $after: String, $last: Int, $before: String) {
    admin {
      workspaces(search: $search, first: $first, after: $after, last: $last, before: $before) {
        nodes {
          id name createdAt memberCount linkCount storedBytes
          owners { id username disabled }
          storage { usedBytes limitBytes hasOwnLimit }
        }
        pageInfo { ...AdminPageInfo }
      }
    }
  }`,
  [PageFragment],
);

const AddOwner = graphql(`
  mutation AddTeamOwner($workspaceId: ID!, $userId: ID!) {
    payload: workspaceOwnerAdd(workspaceId: $workspaceId, userId: $userId) { userErrors { field message } }
  }
`);

type Team = ResultOf<typeof TeamsQuery>["admin"]["workspaces"]["nodes"][number];

export function Workspaces({ view }: { view: View }) {
  const query = useQuery({
    query: TeamsQuery,
    variables: { search: searchText(view), ...pageVariables(view) },
    requestPolicy: "cache-and-network",
  });
  return (
    <Section title="Workspaces" description="Every team, newest first. Personal workspaces are under Users.">
      <SectionBody>
        <SearchBox label="Search teams" value={view.search.q ?? ""} onChange={view.onChange} />
      </SectionBody>
      <QueryList
        query={query}
        select={(data) => data.admin.workspaces}
        keyOf={(team) => team.id}
        view={view}
        empty={{
          icon: UsersRound,
          title: "No teams",
          description: "Teams appear here as people create them.",
        }}
      >
        {(team, now) => <TeamRow team={team} now={now} />}
      </QueryList>
    </Section>
  );
}

function TeamRow({ team, now }: { team: Team; now: number }) {
  const { id, name, owners, memberCount, storage } = team;
  const needsOwner = owners.every((owner) => owner.disabled);
  const ownerNames = owners.map(
    ({ username, disabled }) => isolate(username) + (disabled ? " (disabled)" : ""),
  );
  return (
    <Row
      actions={
        <>
          {needsOwner && (
            <TaskButton task={addOwner(team)} subject={name}>
              Add an owner
            </TaskButton>
          )}
          <StorageLimitButton
            title={`Storage limit of ${name}`}
            teamId={id}
            limitBytes={storage.limitBytes}
            followsDefault={!storage.hasOwnLimit}
          >
            Storage limit
          </StorageLimitButton>
        </>
      }
    >
      <RowTitle>
        <bdi>{name}</bdi>
        {needsOwner && <Badge tone="warning">Needs an owner</Badge>}
      </RowTitle>
      <RowMeta>
        {owners.length === 1 ? "Owner" : "Owners"}: {ownerNames.join(", ") || "none"}
      </RowMeta>
      <RowMeta>
        <Link
          to="/admin"
          search={{ tab: "links", workspace: id }}
          className="rounded-sm underline underline-offset-2"
        >
          {formatLinkCount(team.linkCount)}
        </Link>{" "}
        · {formatCountOf(memberCount, "member")} · Created <RelativeTime instant={team.createdAt} now={now} />
      </RowMeta>
      <RowMeta>
        {describeStorage(team)} {isStorageFull(storage) && <Badge tone="warning">Full</Badge>}
      </RowMeta>
    </Row>
  );
}

function describeStorage({ storage, storedBytes }: Team): string {
  if (!storage.hasOwnLimit) return `${formatBytes(storedBytes)} used · Counts against its oldest owner`;
  return `${formatStorageUse(storage)} · ${storage.limitBytes === null ? "No limit" : "Own limit"}`;
}

function addOwner({ id, name }: Team): Task {
  return {
    dialog: {
      title: `Add an owner to ${name}`,
      description:
        "The new owner can manage its links and members, and delete it. The team’s log records this.",
      submitLabel: "Add owner",
      children: <AccountPicker label="New owner" />,
    },
    run: (client, { userId }) =>
      userId ? client.mutation(AddOwner, { workspaceId: id, userId }) : nothingPicked("Choose an account."),
    successMessage: `${name} has an owner again`,
  };
}
