import { useState } from "react";
import { useClient, useQuery } from "urql";
import { Button } from "@/components/button";
import { ConfirmDialog } from "@/components/confirm-dialog";
import { Dialog, DialogActions } from "@/components/dialog";
import { LoadingState } from "@/components/loading-state";
import { Notice } from "@/components/notice";
import { focusFirstButton } from "@/components/one-time-secret";
import { SelectField } from "@/components/select-field";
import { Snippet } from "@/components/snippet";
import { graphql } from "@/lib/api/graphql";
import { errorMessageOf, useSubmit } from "@/lib/api/use-submit";
import { isolate } from "@/lib/format";
import { browserZone, zoneHint } from "@/lib/time-fields";
import { OpenReport, ReportMeta } from "./report-parts";
import { ReportsQuery, RevokeMutation, revokeWarning, type SharedReport, type Target } from "./shared-report";

const CreateMutation = graphql(`
  mutation ShareReport($input: SharedReportInput!) {
    payload: sharedReportCreate(input: $input) { userErrors { field message } }
  }
`);

const periods = [
  { value: "7d", label: "The last 7 days" },
  { value: "30d", label: "The last 30 days" },
  { value: "last-week", label: "Last week" },
  { value: "last-month", label: "Last month" },
  { value: "12m", label: "The last 12 months" },
];

const defaultPeriod = "30d";

type Props = { target: Target; range?: string; onClose: () => void };

export function ShareDialog({ target, range, onClose }: Props) {
  const [period, setPeriod] = useState(periods.find(({ value }) => value === range)?.value ?? defaultPeriod);
  const client = useClient();
  const [{ data, error, fetching, stale }, reload] = useQuery({
    query: ReportsQuery,
    variables: target,
    requestPolicy: "network-only",
  });
  const { errors, busy, submit } = useSubmit([]);
  const reports = data?.sharedReports;

  function share() {
    void submit(client.mutation(CreateMutation, { input: { ...target, timeZone: browserZone } }));
  }

  return (
    <Dialog
      open
      onClose={onClose}
      title={"tag" in target ? `Share the report of “${isolate(target.tag)}”` : "Share this link’s report"}
      description={
        "Anybody with the address sees current figures, titles and short URLs, without signing in. " +
        "They see no destination, and can change nothing."
      }
    >
      {reports && !error ? (
        <div className="flex flex-col gap-5">
          {errors.form && <Notice tone="danger">{errors.form}</Notice>}
          {reports.length > 0 && (
            <SelectField
              label="Opens with"
              hint="Readers can choose another period. Your filters do not apply."
              value={period}
              options={periods}
              onChange={setPeriod}
            />
          )}
          {reports.map((report) => (
            <SharedAddress key={report.id} report={report} period={period} />
          ))}
          {!reports.some(({ mine }) => mine) && (
            <div className="flex flex-col gap-3">
              <p className="text-caption text-ink-subtle">{zoneHint}</p>
              <DialogActions>
                <Button variant="primary" busy={busy || fetching || stale} onClick={share}>
                  {reports.length === 0 ? "Create address" : "Create your own address"}
                </Button>
              </DialogActions>
            </div>
          )}
        </div>
      ) : (
        <LoadingState error={error} onRetry={reload} />
      )}
    </Dialog>
  );
}

function SharedAddress({ report, period }: { report: SharedReport; period: string }) {
  const url = period === defaultPeriod ? report.url : `${report.url}?range=${period}`;
  const client = useClient();
  const [revoking, setRevoking] = useState(false);
  // The button that made the address has gone, so the focus moves to the one that copies it.
  return (
    <div ref={report.mine ? focusFirstButton : undefined} className="flex flex-col gap-2">
      <Snippet label="Address" text={url} />
      <ReportMeta report={report} />
      <DialogActions>
        <Button size="small" onClick={() => setRevoking(true)}>
          Revoke
        </Button>
        <OpenReport url={url} />
      </DialogActions>
      <ConfirmDialog
        open={revoking}
        onClose={() => setRevoking(false)}
        title="Revoke this report?"
        description={revokeWarning}
        action="Revoke"
        onConfirm={async () => errorMessageOf(await client.mutation(RevokeMutation, { id: report.id }))}
      />
    </div>
  );
}
