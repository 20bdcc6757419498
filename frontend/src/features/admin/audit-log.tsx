import { ScrollText } from "lucide-react";
import { useQuery } from "urql";
import { Section } from "@/components/section";
import { graphql } from "@/lib/api/graphql";
import { formatDateTime } from "@/lib/format";
import type { View } from "./admin-search";
import { Listing } from "./query-list";
import { PageFragment, pageOf } from "./paging";
import { Row, RowFacts, RowQuote } from "./row";

const ActionsQuery = graphql(
  `query AdminActions($first: Int, $after: String, $last: Int, $before: String) {
    admin {
      actions(first: $first, after: $after, last: $last, before: $before) {
        nodes { id at username action subject detail }
        pageInfo { ...AdminPageInfo }
      }
    }
  }`,
  [PageFragment],
);

export function ActionRecord({ view }: { view: View }) {
  const query = useQuery({
    query: ActionsQuery,
    variables: pageOf(view),
    requestPolicy: "cache-and-network",
  });
  return (
    <Section title="Record" description="What admins have done, newest first.">
      <Listing
        query={query}
        select={(data) => data.admin.actions}
        keyOf={({ id }) => id}
        view={view}
        empty={{
          icon: ScrollText,
          title: "Nothing recorded yet",
          description: "Every change that an admin makes is listed here.",
        }}
      >
        {({ at, username, action, subject, detail }) => (
          <Row>
            <p>
              {action}
              {subject && ": "}
              <bdi className="font-medium">{subject}</bdi>
            </p>
            <RowQuote>{detail}</RowQuote>
            <RowFacts>
              <bdi>{username ?? "From the command line"}</bdi> ·{" "}
              <time dateTime={at}>{formatDateTime(at)}</time>
            </RowFacts>
          </Row>
        )}
      </Listing>
    </Section>
  );
}
