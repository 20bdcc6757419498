import { Download } from "lucide-react";
import { buttonClass } from "@/components/button";
import { Notice } from "@/components/notice";
import { ProgressBar } from "@/components/progress-bar";
import { Section, SectionBody } from "@/components/section";
import { TaskButton } from "@/components/tasks/task-button";
import { differencesUrl } from "@/lib/api/transfer-urls";
import { formatCount, formatDateTime } from "@/lib/format";
import { useWorkspace } from "@/lib/workspace";
import type { Comparison } from "./comparison";
import { remove, resume, stop } from "./tasks";

const states = { RUNNING: "Comparing", STOPPED: "Stopped comparing", DONE: "Compared" };

export function Summary({ comparison }: { comparison: Comparison }) {
  const { id, state, oldUrl, domain, tag, problem, total, pending, same, adopted, noAnswer } = comparison;
  const { canEdit } = useWorkspace();
  const running = state === "RUNNING";
  const waiting = running && Date.parse(comparison.waitUntil) > Date.now() + 60_000;
  return (
    <Section
      title={`${formatCount(same + adopted)} of ${formatCount(total)} lead to the same place`}
      description={
        <span role="status" className="wrap-anywhere">
          {states[state]} {domain} {tag && <bdi>({tag})</bdi>} with {oldUrl}. Started{" "}
          {formatDateTime(comparison.createdAt)}.
        </span>
      }
    >
      <SectionBody>
        <div className="flex flex-col gap-4">
          {pending > 0 && (
            <ProgressBar
              text={`Compared ${formatCount(total - pending)} of ${formatCount(total)}.${
                running ? " It goes on if you leave this page." : ""
              }`}
              percent={Math.floor((100 * (total - pending)) / total)}
            />
          )}
          {(problem || waiting) && (
            <Notice tone="warning">
              {problem} {waiting && `The next request is due ${formatDateTime(comparison.waitUntil)}.`}
            </Notice>
          )}
          <div className="flex flex-wrap gap-2">
            {canEdit && pending + noAnswer > 0 && (
              <TaskButton size="medium" task={running ? stop(id) : resume(id)}>
                {running ? "Stop" : pending > 0 ? "Resume" : "Ask again"}
              </TaskButton>
            )}
            {same + pending < total && (
              <a href={differencesUrl(id)} download className={buttonClass()}>
                <Download className="size-4" />
                Download CSV
              </a>
            )}
            {canEdit && !running && (
              <TaskButton size="medium" task={remove(id)}>
                Delete
              </TaskButton>
            )}
          </div>
        </div>
      </SectionBody>
    </Section>
  );
}
