import { Link } from "@tanstack/react-router";
import { Button, buttonClass } from "@/components/button";
import { Notice } from "@/components/notice";
import { focusSection, Section, SectionBody } from "@/components/section";
import { formatLinkCount } from "@/lib/format";
import { formatRowCount, safeToRepeat } from "./messages";
import { LeaveGuard } from "./leave-guard";
import { Outcomes } from "./outcomes";
import { Progress } from "./progress";
import { countRejected, type Tally } from "./import-stats";
import type { Run } from "./use-import";

const titles = {
  running: "Importing…",
  done: "Import finished",
  stopped: "Import stopped",
  failed: "Import interrupted",
};

const unfinished = `Links imported so far stay, and may be more than are counted here. ${safeToRepeat}`;

function summarise(tally: Tally): string {
  const rejected = countRejected(tally);
  return `Added ${formatLinkCount(tally.counts.new)}${rejected > 0 ? ` and left out ${formatRowCount(rejected)}` : ""}.`;
}

type Props = { run: Run; fileName: string; onRetry: () => void };

/** The import itself, while it runs and afterwards. */
export function Result({ run: { tally, ending, stop }, fileName, onRetry }: Props) {
  const done = ending?.state === "done";
  const status = !ending
    ? `You can stop at any time. ${safeToRepeat}`
    : done && tally
      ? summarise(tally)
      : unfinished;

  return (
    <Section
      title={titles[ending?.state ?? "running"]}
      description={<span role="status">{status}</span>}
      action={
        done ? (
          <Link to="/" className={buttonClass({ variant: "primary" })}>
            See your links
          </Link>
        ) : (
          <Button
            variant={ending ? "primary" : "secondary"}
            onClick={(event) => {
              focusSection(event.currentTarget);
              (ending ? onRetry : stop)();
            }}
          >
            {ending ? "Run it again" : "Stop"}
          </Button>
        )
      }
    >
      {!done && (!ending || tally) && (
        <SectionBody>
          <Progress tally={tally} />
        </SectionBody>
      )}
      {ending?.state === "failed" && (
        <SectionBody>
          <Notice tone="danger">{ending.reason}</Notice>
        </SectionBody>
      )}
      {tally && <Outcomes tally={tally} dryRun={false} fileName={fileName} running={!ending} />}
      {!ending && <LeaveGuard />}
    </Section>
  );
}
