import { ShieldBan } from "lucide-react";
import { useQuery } from "urql";
import { RelativeTime } from "@/components/relative-time";
import { Row, RowMeta, RowQuote, RowTitle } from "@/components/row";
import { SearchBox } from "@/components/search-box";
import { Section, SectionBody } from "@/components/section";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import type { View } from "./admin-search";
import { blockHost, unblockHost } from "./block-tasks";
import { PageFragment, pageVariables, searchText } from "./paging";
import { QueryList } from "./query-list";

const HostsQuery = graphql(
  `query BlockedHosts($search: String, $first: Int, $after: String, $last: Int, $before: String) {
    admin {
      blockedHosts(search: $search, first: $first, after: $after, last: $last, before: $before) {
        nodes { host reason createdAt }
        pageInfo { ...AdminPageInfo }
      }
    }
  }`,
  [PageFragment],
);

export function BlockedHosts({ view }: { view: View }) {
  const variables = { search: searchText(view), ...pageVariables(view) };
  const query = useQuery({ query: HostsQuery, variables, requestPolicy: "cache-and-network" });
  return (
    <Section
      title="Blocked hosts"
      description="No link can lead to these hosts or their subdomains."
      action={
        <TaskButton primary task={blockHost()}>
          Block a host
        </TaskButton>
      }
    >
      <SectionBody>
        <SearchBox label="Search blocked hosts" value={view.search.q ?? ""} onChange={view.onChange} />
      </SectionBody>
      <QueryList
        query={query}
        select={(data) => data.admin.blockedHosts}
        keyOf={({ host }) => host}
        view={view}
        empty={{
          icon: ShieldBan,
          title: "No blocked hosts",
          description: "Blocking one also stops the links to it that exist already.",
        }}
      >
        {({ host, reason, createdAt }, now) => (
          <Row
            actions={
              <TaskButton task={unblockHost(host)} subject={host}>
                Unblock
              </TaskButton>
            }
          >
            <RowTitle>{host}</RowTitle>
            <RowQuote>{reason}</RowQuote>
            <RowMeta>
              Blocked <RelativeTime instant={createdAt} now={now} />
            </RowMeta>
          </Row>
        )}
      </QueryList>
    </Section>
  );
}
