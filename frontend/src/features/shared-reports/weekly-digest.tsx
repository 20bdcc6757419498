import { Link } from "@tanstack/react-router";
import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { LoadingState } from "@/components/loading-state";
import { Row, RowMeta, RowTitle } from "@/components/row";
import { Section, SectionRows } from "@/components/section";
import type { Task } from "@/components/tasks/task";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import { formatDateTime } from "@/lib/format";
import { browserZone, zoneHint } from "@/lib/time-fields";

const DigestQuery = graphql(`query WeeklyDigest { digest { timeZone nextAt } security { email } }`);

const SetMutation = graphql(`
  mutation SetDigest($enabled: Boolean!, $timeZone: String!) {
    payload: digestSet(enabled: $enabled, timeZone: $timeZone) { userErrors { field message } }
  }
`);

const SendMutation = graphql(`
  mutation SendDigest($timeZone: String!) { payload: digestSend(timeZone: $timeZone) { userErrors { field message } } }
`);

function set(enabled: boolean, successMessage: string): Task {
  return {
    run: (client) => client.mutation(SetMutation, { enabled, timeZone: browserZone }),
    successMessage,
  };
}

function sendNow(email: string, timeZone: string): Task {
  return {
    run: (client) => client.mutation(SendMutation, { timeZone }),
    successMessage: `Last week’s digest is on its way to ${email}`,
  };
}

export function WeeklyDigest() {
  const [{ data, error }, reload] = useQuery({ query: DigestQuery, requestPolicy: "cache-and-network" });
  return (
    <Section
      title="Weekly digest"
      description="Last week’s clicks, top links and channels, and broken links, mailed to you on Monday at 8:00."
    >
      {!data || error ? (
        <LoadingState error={error} onRetry={reload} />
      ) : (
        <SectionRows>
          <DigestRow digest={data.digest} email={data.security.email} />
        </SectionRows>
      )}
    </Section>
  );
}

type Props = { digest: { timeZone: string; nextAt: string } | null; email: string | null };

function DigestRow({ digest, email }: Props) {
  const toggle = digest ? set(false, "The weekly digest is off") : set(true, "The weekly digest is on");
  return (
    <Row
      actions={
        <>
          {email && digest && digest.timeZone !== browserZone && (
            <TaskButton task={set(true, "The digest follows your time zone")}>Use my time zone</TaskButton>
          )}
          {email && (
            <TaskButton task={sendNow(email, digest?.timeZone ?? browserZone)}>Send me one now</TaskButton>
          )}
          {(email || digest) && <TaskButton task={toggle}>{digest ? "Turn off" : "Turn on"}</TaskButton>}
        </>
      }
    >
      {email ? (
        <>
          <RowTitle>
            {email} <Badge>{digest ? "On" : "Off"}</Badge>
          </RowTitle>
          <RowMeta>
            {digest
              ? `Next: ${formatDateTime(digest.nextAt)} · Follows ${digest.timeZone.replaceAll("_", " ")}`
              : zoneHint}
          </RowMeta>
        </>
      ) : (
        <p className="text-ink-muted">
          It needs a confirmed email address.{" "}
          <Link
            to="/settings"
            search={{ tab: "security" }}
            hash="email"
            className="font-medium text-ink underline"
          >
            Add one under Security
          </Link>
        </p>
      )}
    </Row>
  );
}
