import { Link } from "@tanstack/react-router";
import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { CopyButton } from "@/components/copy-button";
import { LoadingState } from "@/components/loading-state";
import { Row, RowTitle } from "@/components/row";
import { NoRows, Section, SectionRows } from "@/components/section";
import type { Task } from "@/components/tasks/task";
import { TaskButton } from "@/components/tasks/task-button";
import { displayUrl, isolate } from "@/lib/format";
import { OpenReport, ReportMeta } from "./report-parts";
import { ReportsQuery, RevokeMutation, revokeWarning, type SharedReport } from "./shared-report";

function revoke(id: string, subject: string): Task {
  const report = `the report of “${isolate(subject)}”`;
  return {
    dialog: { title: `Revoke ${report}?`, description: revokeWarning, submitLabel: "Revoke" },
    run: (client) => client.mutation(RevokeMutation, { id }),
    successMessage: `Revoked ${report}`,
  };
}

export function SharedReports() {
  const [{ data, error }, reload] = useQuery({
    query: ReportsQuery,
    variables: {},
    requestPolicy: "cache-and-network",
  });
  return (
    <Section
      title="Shared reports"
      description="Anybody with one of these addresses sees its figures, and no destination."
    >
      {!data || error ? (
        <LoadingState error={error} onRetry={reload} />
      ) : data.sharedReports.length === 0 ? (
        <NoRows>
          Nothing is shared. Press Share in a link’s analytics, or choose a tag on the Analytics page.
        </NoRows>
      ) : (
        <SectionRows>
          {data.sharedReports.map((report) => (
            <ReportRow key={report.id} report={report} />
          ))}
        </SectionRows>
      )}
    </Section>
  );
}

function ReportRow({ report }: { report: SharedReport }) {
  const { id, url, linkId, shortUrl, tag, paused } = report;
  const subject = tag ?? displayUrl(shortUrl ?? "");
  const name = <bdi className="hover:underline">{subject}</bdi>;
  return (
    <Row
      actions={
        <>
          <CopyButton text={url} label={`Copy address: ${subject}`} />
          <OpenReport url={url} subject={subject} />
          <TaskButton task={revoke(id, subject)} subject={subject}>
            Revoke
          </TaskButton>
        </>
      }
    >
      <RowTitle>
        {linkId ? (
          <Link to="/links/$linkId" params={{ linkId }} search={{ tab: "analytics" }}>
            {name}
          </Link>
        ) : (
          <Link to="/analytics" search={{ tag: subject }}>
            {name}
          </Link>
        )}
        <Badge>{linkId ? "Link" : "Tag"}</Badge>
        {paused && <Badge tone="warning">Paused while in the trash</Badge>}
      </RowTitle>
      <ReportMeta report={report} />
    </Row>
  );
}
