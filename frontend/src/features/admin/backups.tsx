import type { ResultOf } from "gql.tada";
import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { LoadingState } from "@/components/loading-state";
import { RelativeTime } from "@/components/relative-time";
import { Row, RowMeta, RowTitle } from "@/components/row";
import { Section, SectionRows } from "@/components/section";
import { graphql } from "@/lib/api/graphql";
import { formatBytes } from "@/lib/bytes";
import { formatDateTime } from "@/lib/format";
import { useNow } from "@/lib/use-now";
import { usePolling } from "@/lib/use-polling";
import { describeSchedule, isOverdue, nextBackupAt } from "./backup-schedule";

const BackupsQuery = graphql(
  `query AdminBackups {
    admin {
      backups {
        intervalSeconds keep ageSeconds running failing
        last { takenAt host file bytes }
        lastFailure { at host cause }
      }
    }
  }`,
);

type Schedule = NonNullable<ResultOf<typeof BackupsQuery>["admin"]["backups"]>;

export function Backups() {
  const [{ data, error }, reload] = useQuery({ query: BackupsQuery, requestPolicy: "cache-and-network" });
  const schedule = data?.admin.backups;
  usePolling(async () => reload({ requestPolicy: "network-only" }), schedule?.running ? 2_000 : 15_000);

  if (!data || error) {
    return (
      <Section title="Backups">
        <LoadingState error={error} onRetry={reload} />
      </Section>
    );
  }
  if (!schedule) {
    return (
      <Section
        title="Backups"
        description={
          <>
            Scheduled backups are off. To get one every day, set{" "}
            <code className="font-mono text-caption">LINNET_BACKUP_DIR</code> on the server to a folder, and
            restart it.
          </>
        }
      />
    );
  }
  return (
    <Section
      title="Backups"
      description={describeSchedule(schedule)}
      action={<ScheduleBadge schedule={schedule} />}
    >
      <LastResults schedule={schedule} />
    </Section>
  );
}

function ScheduleBadge({ schedule }: { schedule: Schedule }) {
  if (schedule.running) return <Badge>Backing up…</Badge>;
  if (schedule.failing) return <Badge tone="danger">Failing</Badge>;
  if (isOverdue(schedule)) return <Badge tone="warning">Overdue</Badge>;
  return schedule.last && <Badge tone="success">On schedule</Badge>;
}

function LastResults({ schedule: { last, lastFailure, failing, intervalSeconds } }: { schedule: Schedule }) {
  const now = useNow();
  return (
    <SectionRows>
      {last ? (
        <Row>
          <RowTitle>
            <span>
              Last backup: <RelativeTime instant={last.takenAt} now={now} />
            </span>
          </RowTitle>
          <p className="text-ink-muted">
            It holds the data as of {formatDateTime(last.takenAt)}, and nothing that has changed since.
          </p>
          <p className="font-mono text-caption">{last.file}</p>
          <RowMeta>
            {formatBytes(last.bytes)} · On {last.host} · Checked by reading it back
          </RowMeta>
        </Row>
      ) : (
        <Row>
          <RowTitle>No backup yet</RowTitle>
        </Row>
      )}
      {last && !failing && <NextBackup at={nextBackupAt(last.takenAt, intervalSeconds)} now={now} />}
      {lastFailure && (
        <Row>
          <RowTitle>
            <span>
              Last failure: <RelativeTime instant={lastFailure.at} now={now} />
            </span>
          </RowTitle>
          <p className={failing ? "text-danger" : "text-ink-muted"}>{lastFailure.cause}</p>
          <RowMeta>
            On {lastFailure.host} ·{" "}
            {failing ? "Linnet tries again within an hour, or when it restarts" : "The last backup succeeded"}
          </RowMeta>
        </Row>
      )}
    </SectionRows>
  );
}

function NextBackup({ at, now }: { at: string; now: number }) {
  return (
    <Row>
      <RowTitle>
        <span>
          Next backup: {Date.parse(at) - now < 60_000 ? "due now" : <RelativeTime instant={at} now={now} />}
        </span>
      </RowTitle>
      <RowMeta>
        Due {formatDateTime(at)} · For a backup of your own, run{" "}
        <code className="font-mono">linnet backup FILE</code> on the server
      </RowMeta>
    </Row>
  );
}
