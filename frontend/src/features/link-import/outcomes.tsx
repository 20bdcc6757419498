import { Download, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/button";
import { Notice } from "@/components/notice";
import { classNames } from "@/lib/class-names";
import { saveBlob } from "@/lib/download";
import { formatCount } from "@/lib/format";
import { countRejected, type ImportStats, type Kind } from "./import-stats";
import { formatRowCount } from "./messages";
import { RowList } from "./row-list";

const outcomes = [
  { kind: "new", label: "New", colour: "text-success" },
  { kind: "existing", label: "Already there", colour: "text-ink" },
  { kind: "conflict", label: "Conflict", colour: "text-warning" },
  { kind: "invalid", label: "Invalid", colour: "text-danger" },
] as const;

const headings: Record<Kind, string> = {
  new: "New links",
  existing: "Links that you already have",
  conflict: "Rows whose code is taken",
  invalid: "Rows that cannot become a link",
  warned: "Rows with warnings",
};

/** What needs attention comes first. */
const byUrgency: Kind[] = ["invalid", "conflict", "new", "existing"];

type Props = { stats: ImportStats; dryRun: boolean; fileName: string; running: boolean };

/** The counts of a run. Pressing one shows its first rows. */
export function Outcomes({ stats, dryRun, fileName, running }: Props) {
  const { counts, samples } = stats;
  const [chosen, setChosen] = useState<Kind>();
  const shown = chosen && counts[chosen] > 0 ? chosen : byUrgency.find((kind) => counts[kind] > 0);
  const rejected = countRejected(stats);
  const choice = (kind: Kind) => ({ "aria-pressed": kind === shown, onClick: () => setChosen(kind) });

  function download() {
    saveBlob(`${fileName.replace(/\.\w+$/, "")}-rejected.csv`, stats.rejected.toBlob());
  }

  return (
    <div className="flex flex-col gap-4 px-4 pb-4 sm:px-6 sm:pb-6">
      {stats.withoutRoom > 0 && (
        <Notice tone="warning">
          There is no room in your storage for {formatRowCount(stats.withoutRoom)}. Purge links from the
          trash, or ask an admin for a higher limit. Importing the file again then adds what is missing.
        </Notice>
      )}
      <div className="grid grid-cols-2 gap-2 sm:grid-cols-4">
        {outcomes.map(({ kind, label, colour }) => (
          <button
            key={kind}
            type="button"
            disabled={counts[kind] === 0}
            className={classNames(
              "flex flex-col rounded-control border px-3.5 py-2.5 text-start enabled:hover:bg-sunken",
              "aria-pressed:border-track aria-pressed:bg-sunken",
            )}
            {...choice(kind)}
          >
            <span className="font-medium text-ink-muted">{label}</span>{" "}
            <span
              className={classNames("text-title tabular-nums", counts[kind] > 0 ? colour : "text-ink-subtle")}
            >
              {formatCount(counts[kind])}
            </span>
          </button>
        ))}
      </div>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {counts.warned > 0 && (
          <Button className="aria-pressed:border-track aria-pressed:bg-sunken" {...choice("warned")}>
            <TriangleAlert className="size-4 text-warning" />
            {formatRowCount(counts.warned)} with warnings
          </Button>
        )}
        {rejected > 0 && !running && (
          <Button onClick={download}>
            <Download className="size-4 text-ink-subtle" />
            Download rejected rows
          </Button>
        )}
      </div>
      {shown && (
        <RowList
          key={shown}
          heading={headings[shown]}
          rows={samples[shown]}
          total={counts[shown]}
          dryRun={dryRun}
        />
      )}
    </div>
  );
}
