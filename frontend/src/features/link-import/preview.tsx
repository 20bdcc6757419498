import { Button } from "@/components/button";
import { Notice } from "@/components/notice";
import { Section, SectionBody } from "@/components/section";
import { formatLinkCount } from "@/lib/format";
import { formatRowCount } from "./messages";
import { Outcomes } from "./outcomes";
import { Progress } from "./progress";
import type { Job } from "./run-import";
import { countRejected, type Tally } from "./import-stats";
import type { Run } from "./use-import";

type Props = { run: Run; job: Job; onRetry: () => void; onConfirm: () => void };

/** What has to be chosen first. Until then, the rows would be rejected for that alone. */
function openQuestion({ summary }: Tally, { options }: Job): string | undefined {
  if (!summary.mapped || options.columns?.includes("url") === false)
    return "Choose the column that holds the destination.";
  return summary.ambiguousDates && !options.dateOrder ? "Choose the date order first." : undefined;
}

function forecast(tally: Tally): string {
  if (tally.summary.total === 0) return "The file has no rows.";
  if (tally.counts.new === 0) return "There is nothing new to import.";
  const rejected = countRejected(tally);
  return `Nothing has changed yet.${rejected > 0 ? ` ${formatRowCount(rejected)} will be left out.` : ""}`;
}

export function Preview({ run: { tally, lastTally, ending }, job, onRetry, onConfirm }: Props) {
  if (ending?.state === "failed") {
    return (
      <Section title="No preview" action={<Button onClick={onRetry}>Try again</Button>}>
        <SectionBody>
          <Notice tone="danger">{ending.reason}</Notice>
        </SectionBody>
      </Section>
    );
  }

  const checked = ending && tally;
  const shown = tally ?? lastTally;
  const question = shown && openQuestion(shown, job);
  const ready = checked && !question && checked.counts.new > 0;
  return (
    <Section
      title="Preview"
      description={
        <span role="status">{checked ? (question ?? forecast(checked)) : "Checking every row…"}</span>
      }
      action={
        <Button variant="primary" disabled={!ready} onClick={onConfirm}>
          {ready ? `Import ${formatLinkCount(checked.counts.new)}` : "Import"}
        </Button>
      }
    >
      {!ending && (
        <SectionBody>
          <Progress tally={tally} />
        </SectionBody>
      )}
      {shown && !question && <Outcomes tally={shown} dryRun fileName={job.file.name} running={!ending} />}
    </Section>
  );
}
