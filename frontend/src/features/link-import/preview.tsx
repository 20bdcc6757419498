import { Button } from "@/components/button";
import { Notice } from "@/components/notice";
import { focusSection, Section, SectionBody } from "@/components/section";
import { formatLinkCount } from "@/lib/format";
import { countRejected, type ImportStats } from "./import-stats";
import { formatRowCount } from "./messages";
import { Outcomes } from "./outcomes";
import { Progress } from "./progress";
import type { Job } from "./run-import";
import type { ImportRun } from "./use-import";

type Props = { run: ImportRun; job: Job; onRetry: () => void; onConfirm: () => void };

/** A prompt for the setting that the user must choose first. Without it, rows would be rejected for that alone. */
function missingChoice({ summary }: ImportStats, { options }: Job): string | undefined {
  if (summary.question && !options.columns) return "Choose how the file should be read first.";
  if (!summary.mapped || options.columns?.includes("url") === false)
    return "Choose the column that holds the destination.";
  return summary.ambiguousDates && !options.dateOrder ? "Choose the date order first." : undefined;
}

function previewSummary(stats: ImportStats): string {
  if (stats.summary.total === 0) return "The file has no rows.";
  if (stats.counts.new === 0) {
    return stats.summary.relativeDestinations
      ? "There is nothing new to import without a base URL."
      : "There is nothing new to import.";
  }
  const rejected = countRejected(stats);
  return `Nothing has changed yet.${rejected > 0 ? ` ${formatRowCount(rejected)} will be left out.` : ""}`;
}

export function Preview({ run, job, onRetry, onConfirm }: Props) {
  const { stats, lastStats, result, stop } = run;
  // The Base URL field shows this failure, and trying again would only repeat it.
  if (result?.state === "failed" && result.field === "baseUrl") {
    return <Section title="No preview" description="Correct the base URL first." />;
  }
  if (result && result.state !== "done") {
    return (
      <Section
        title="No preview"
        action={
          <Button
            onClick={(event) => {
              focusSection(event.currentTarget);
              onRetry();
            }}
          >
            Try again
          </Button>
        }
      >
        <SectionBody>
          {result.state === "failed" ? (
            <Notice tone="danger">{result.reason}</Notice>
          ) : (
            <Notice>You cancelled the preview. Nothing has changed.</Notice>
          )}
        </SectionBody>
      </Section>
    );
  }

  const checked = result && stats;
  const shown = stats ?? lastStats;
  const prompt = shown && missingChoice(shown, job);
  const ready = checked && !prompt && checked.counts.new > 0;
  return (
    <Section
      title="Preview"
      description={
        <span role="status">{checked ? (prompt ?? previewSummary(checked)) : "Checking every row…"}</span>
      }
      action={
        <Button variant="primary" disabled={!ready} onClick={onConfirm}>
          {ready ? `Import ${formatLinkCount(checked.counts.new)}` : "Import"}
        </Button>
      }
    >
      {!result && (
        <SectionBody>
          <div className="flex items-start gap-4">
            <Progress run={run} fileSize={job.file.size} />
            <Button
              size="small"
              onClick={(event) => {
                focusSection(event.currentTarget);
                stop();
              }}
            >
              Cancel
            </Button>
          </div>
        </SectionBody>
      )}
      {shown && !prompt && !shown.summary.question && (
        <Outcomes stats={shown} dryRun fileName={job.file.name} running={!result} />
      )}
    </Section>
  );
}
