import { Link2 } from "lucide-react";
import { useRef } from "react";
import { useQuery } from "urql";
import { Chip } from "@/components/chip";
import { Row } from "@/components/row";
import { SearchBox } from "@/components/search-box";
import { Section, SectionBody } from "@/components/section";
import { Select } from "@/components/select";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import { displayUrl } from "@/lib/format";
import type { View } from "./admin-search";
import { blockLink, unblockLink } from "./block-tasks";
import { assignCode } from "./code-task";
import { AdminLinkFragment, LinkSummary } from "./link-summary";
import { PageFragment, pageVariables, searchText } from "./paging";
import { QueryList } from "./query-list";

const LinksQuery = graphql(
  `query AdminLinks(
    $search: String, $ownerId: ID, $workspaceId: ID, $blocked: Boolean,
    $first: Int, $after: String, $last: Int, $before: String
  ) {
    admin {
      links(
        search: $search, ownerId: $ownerId, workspaceId: $workspaceId, blocked: $blocked,
        first: $first, after: $after, last: $last, before: $before
      ) {
        nodes { ...AdminLinkSummary }
        pageInfo { ...AdminPageInfo }
      }
    }
  }`,
  [AdminLinkFragment, PageFragment],
);

const states = [
  { value: "any", label: "Blocked or not" },
  { value: "yes", label: "Blocked" },
  { value: "no", label: "Not blocked" },
] as const;

export function AllLinks({ view }: { view: View }) {
  const { owner, workspace, blocked } = view.search;
  const query = useQuery({
    query: LinksQuery,
    variables: {
      search: searchText(view),
      ownerId: owner,
      workspaceId: workspace,
      blocked: blocked && blocked === "yes",
      ...pageVariables(view),
    },
    requestPolicy: "cache-and-network",
  });
  const links = query[0].data?.admin.links.nodes ?? [];
  const accounts = links.flatMap((link) => [link.owner, link.creator]);
  const ownerName = accounts.find(({ id }) => id === owner)?.username;
  const teamName = links.find((link) => link.workspace?.id === workspace)?.workspace?.name;

  return (
    <Section
      title="All links"
      description="Every account’s links, newest first. Press a username to filter by owner."
      action={
        <TaskButton size="medium" task={assignCode}>
          Bring back a short link
        </TaskButton>
      }
    >
      <Filters view={view} ownerName={ownerName} teamName={teamName} />
      <QueryList
        query={query}
        select={(data) => data.admin.links}
        keyOf={(link) => link.id}
        view={view}
        empty={{ icon: Link2, title: "No links yet", description: "Nobody on this server has made one." }}
      >
        {(link, now) => (
          <Row
            actions={
              <TaskButton
                task={link.blockedByAdmin ? unblockLink(link) : blockLink(link)}
                subject={displayUrl(link.shortUrl)}
              >
                {link.blockedByAdmin ? "Unblock" : "Block"}
              </TaskButton>
            }
          >
            <LinkSummary link={link} now={now} />
          </Row>
        )}
      </QueryList>
    </Section>
  );
}

type FiltersProps = { view: View; ownerName?: string; teamName?: string };

function Filters({ view: { search, onChange }, ownerName, teamName }: FiltersProps) {
  const input = useRef<HTMLInputElement>(null);

  function remove(filter: "owner" | "workspace") {
    input.current?.focus();
    onChange({ [filter]: undefined });
  }

  return (
    <SectionBody>
      <div className="flex flex-wrap items-center gap-2">
        <SearchBox ref={input} label="Search all links" value={search.q ?? ""} onChange={onChange} />
        <Select
          label="Show"
          value={search.blocked ?? "any"}
          options={states}
          onChange={(state) => onChange({ blocked: state === "any" ? undefined : state })}
        />
        {search.owner && (
          <Chip removeLabel="Remove the owner filter" onRemove={() => remove("owner")}>
            {ownerName ? `Owner: ${ownerName}` : "One owner"}
          </Chip>
        )}
        {search.workspace && (
          <Chip removeLabel="Remove the team filter" onRemove={() => remove("workspace")}>
            {teamName ? `Team: ${teamName}` : "One team"}
          </Chip>
        )}
      </div>
    </SectionBody>
  );
}
