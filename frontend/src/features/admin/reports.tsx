import type { ResultOf } from "gql.tada";
import { ShieldCheck } from "lucide-react";
import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { RelativeTime } from "@/components/relative-time";
import { Row, RowMeta, RowQuote } from "@/components/row";
import { Section } from "@/components/section";
import type { Task } from "@/components/tasks/task";
import { TaskButton } from "@/components/tasks/task-button";
import { TaskMenu } from "@/components/tasks/task-menu";
import { graphql } from "@/lib/api/graphql";
import { displayUrl } from "@/lib/format";
import type { View } from "./admin-search";
import { blockHost, blockLink } from "./block-tasks";
import { AdminLinkFragment, Destination, LinkSummary } from "./link-summary";
import { PageFragment, pageVariables } from "./paging";
import { QueryList } from "./query-list";
import { matchesDestination } from "./reported-url";
import { blockLinks, disable } from "./user-tasks";

const ReportsQuery = graphql(
  `query AdminReports($first: Int, $after: String, $last: Int, $before: String) {
    admin {
      reports(first: $first, after: $after, last: $last, before: $before) {
        nodes {
          id url reason comment createdAt linkDeleted ownerDeleted formerTeamName
          link { ...AdminLinkSummary }
        }
        pageInfo { ...AdminPageInfo }
      }
    }
  }`,
  [AdminLinkFragment, PageFragment],
);

const DismissMutation = graphql(`
  mutation DismissReport($id: ID!) { payload: reportDismiss(id: $id) { userErrors { field message } } }
`);

type Report = ResultOf<typeof ReportsQuery>["admin"]["reports"]["nodes"][number];

/** Also the suggested reason for a block. "Other" is left out because it is no use as a reason. */
const reasonLabels: Record<string, string> = { phishing: "Phishing", malware: "Malware", spam: "Spam" };

export function Reports({ view, viewerId }: { view: View; viewerId: string }) {
  const query = useQuery({
    query: ReportsQuery,
    variables: pageVariables(view),
    requestPolicy: "cache-and-network",
  });
  return (
    <Section title="Reports" description="What visitors say is wrong with a link, oldest first.">
      <QueryList
        query={query}
        select={(data) => data.admin.reports}
        keyOf={(report) => report.id}
        view={view}
        empty={{
          icon: ShieldCheck,
          title: "No reports are waiting",
          description: "Visitors report a link from its preview: the short link with a + at the end.",
        }}
      >
        {(report, now) => (
          <Row actions={<ReportActions report={report} viewerId={viewerId} />}>
            <p className="flex items-center gap-2 text-caption text-ink-subtle">
              <Badge tone="warning">{reasonLabels[report.reason] ?? "Other"}</Badge>
              <span>
                Reported <RelativeTime instant={report.createdAt} now={now} />
              </span>
            </p>
            <RowQuote>{report.comment}</RowQuote>
            <ReportedLink report={report} now={now} />
          </Row>
        )}
      </QueryList>
    </Section>
  );
}

/** False if the link was deleted and no copy of it was kept. */
const isLinkKnown = (report: Report) => report.link.id !== "0";

function ReportedLink({ report, now }: { report: Report; now: number }) {
  const { link, linkDeleted, ownerDeleted } = report;
  if (!isLinkKnown(report)) {
    return (
      <RowMeta>
        The link has been deleted, and its code and owner are not known. It led to{" "}
        <Destination url={report.url} />
      </RowMeta>
    );
  }
  const destinations = [link.url, ...link.destinations];
  const changed = !matchesDestination(report.url, destinations);
  return (
    <>
      <LinkSummary
        link={link}
        now={now}
        deleted={linkDeleted}
        ownerDeleted={ownerDeleted}
        formerTeamName={report.formerTeamName}
      />
      {linkDeleted && (
        <RowMeta>The link has been deleted, and leads nowhere. This is how it last was.</RowMeta>
      )}
      {!changed && destinations.some((url) => url !== report.url) && (
        <RowMeta>
          The report is about <Destination url={report.url} />
        </RowMeta>
      )}
      {changed && (
        <p className="text-caption text-warning">
          The destination has changed. When it was reported, it was <Destination url={report.url} />
        </p>
      )}
    </>
  );
}

function ReportActions({ report, viewerId }: { report: Report; viewerId: string }) {
  const subject = displayUrl(isLinkKnown(report) ? report.link.shortUrl : report.url);
  const { owner, creator } = report.link;
  // A team's oldest owner may have had nothing to do with the link.
  const inTeam = report.formerTeamName !== null;
  const account = inTeam ? creator : owner;
  const disabled = account.id === owner.id && owner.disabled;
  const gone = account.id === owner.id && report.ownerDeleted;
  const accountEntries = [{ label: "Block all links", task: blockLinks(account) }];
  if (!disabled && account.id !== viewerId) accountEntries.push({ label: "Disable", task: disable(account) });
  const reason = reasonLabels[report.reason];
  // A destination such as mailto: has no host.
  const host = URL.canParse(report.url) && new URL(report.url).hostname;
  const dismiss: Task = {
    run: (client) => client.mutation(DismissMutation, { id: report.id }),
    successMessage: `Dismissed a report on ${subject}`,
    removesRow: true,
  };
  return (
    <>
      {!report.linkDeleted && (
        <TaskButton task={blockLink(report.link, reason)} subject={subject}>
          Block link
        </TaskButton>
      )}
      {report.linkDeleted && !gone && (
        <TaskMenu
          label={inTeam ? "Manage creator" : "Manage owner"}
          subject={account.username}
          entries={accountEntries}
        />
      )}
      {host && (
        <TaskButton task={blockHost({ host, reason })} subject={host}>
          Block host
        </TaskButton>
      )}
      <TaskButton task={dismiss} subject={subject}>
        Dismiss
      </TaskButton>
    </>
  );
}
