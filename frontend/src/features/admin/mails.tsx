import { Mail, MailCheck } from "lucide-react";
import { useState } from "react";
import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { Checkbox } from "@/components/checkbox";
import { Notice } from "@/components/notice";
import { RelativeTime } from "@/components/relative-time";
import { Row, RowMeta, RowQuote, RowTitle } from "@/components/row";
import { Section, SectionBody } from "@/components/section";
import type { Task } from "@/components/tasks/task";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import { usePolling } from "@/lib/use-polling";
import type { View } from "./admin-search";
import { PageFragment, pageVariables } from "./paging";
import { QueryList } from "./query-list";

const MailsQuery = graphql(
  `query Mails($first: Int, $after: String, $last: Int, $before: String, $failing: Boolean) {
    admin {
      mails(first: $first, after: $after, last: $last, before: $before, failing: $failing) {
        nodes { id kind recipient state attempts lastError createdAt updatedAt }
        pageInfo { ...AdminPageInfo }
      }
    }
  }`,
  [PageFragment],
);

const TestMutation = graphql(`
  mutation SendTestMail($address: String!) {
    payload: mailTestSend(address: $address) { userErrors { field message } }
  }
`);

const sendTest: Task = {
  dialog: {
    title: "Send a test mail",
    description: "The list then shows whether the mail server took it.",
    submitLabel: "Send",
    fields: [{ name: "address", label: "Email address", type: "email", required: true }],
  },
  run: (client, { address }) => client.mutation(TestMutation, { address }),
  successMessage: ({ address }) => `Queued a test mail to ${address}`,
};

const badges = {
  QUEUED: <Badge tone="warning">Waiting</Badge>,
  SENT: <Badge>Sent</Badge>,
  FAILED: <Badge tone="danger">Failed</Badge>,
  CANCELLED: <Badge>No longer needed</Badge>,
};

const refreshMs = 2000;

export function Mails({ view, sendsMail }: { view: View; sendsMail: boolean }) {
  const [failing, setFailing] = useState(false);
  const query = useQuery({
    query: MailsQuery,
    variables: { ...pageVariables(view), failing },
    requestPolicy: "cache-and-network",
  });
  const [{ data }, reload] = query;

  // The list of failures also waits for mail that it does not show yet.
  const mayChange = sendsMail && (failing || data?.admin.mails.nodes.some(({ state }) => state === "QUEUED"));
  usePolling(async () => mayChange && reload(), refreshMs);

  function filter(checked: boolean) {
    setFailing(checked);
    view.onChange({}, { replace: true });
  }

  return (
    <Section
      title="Mail"
      description="The last 30 days. Mail is tried again for 2 days, unless the mail server refuses it for good."
      action={
        sendsMail && (
          <TaskButton primary task={sendTest}>
            Send a test mail
          </TaskButton>
        )
      }
    >
      <SectionBody>
        {sendsMail ? (
          <Checkbox label="Only failures" checked={failing} onChange={filter} />
        ) : (
          <Notice>
            This server sends no mail. To change that, set LINNET_SMTP_URL and LINNET_MAIL_FROM.
          </Notice>
        )}
      </SectionBody>
      <QueryList
        query={query}
        select={(data) => data.admin.mails}
        keyOf={({ id }) => id}
        view={view}
        empty={
          failing
            ? {
                icon: MailCheck,
                title: "No failures",
                description: "No mail was given up, or is being retried.",
              }
            : {
                icon: Mail,
                title: "No mail yet",
                description: "Invitations, reset links and tests show here.",
              }
        }
      >
        {({ kind, recipient, state, attempts, lastError, createdAt, updatedAt }, now) => (
          <Row>
            <RowTitle>
              {recipient}
              {state === "QUEUED" && lastError ? <Badge tone="warning">Retrying</Badge> : badges[state]}
            </RowTitle>
            {state !== "CANCELLED" && <RowQuote>{lastError}</RowQuote>}
            <RowMeta>
              {kind.charAt(0).toUpperCase() + kind.slice(1)} · Queued{" "}
              <RelativeTime instant={createdAt} now={now} />
              {attempts > 1 && (
                <>
                  {` · Tried ${attempts} times, last `}
                  <RelativeTime instant={updatedAt} now={now} />
                </>
              )}
            </RowMeta>
          </Row>
        )}
      </QueryList>
    </Section>
  );
}
