import { formatBytes } from "@/lib/bytes";
import { classNames } from "@/lib/class-names";
import { formatCount } from "@/lib/format";
import { formatRowCount } from "./messages";
import { maxBytesWithProgress } from "./upload";
import type { ImportRun } from "./use-import";

type Props = { run: ImportRun; fileSize: number };

const percentOf = (part: number, total: number) => Math.floor((100 * part) / Math.max(1, total));

function describe({ run: { stats, sentBytes = 0 }, fileSize }: Props): { text: string; percent?: number } {
  if (stats) {
    const { seen, summary } = stats;
    return {
      text: `${formatCount(seen)} of ${formatRowCount(summary.total)}`,
      percent: percentOf(seen, summary.total),
    };
  }
  if (fileSize > maxBytesWithProgress) {
    return {
      text: `Sending ${formatBytes(fileSize)}. For a file this large, the bar starts once it has been read.`,
    };
  }
  if (sentBytes >= fileSize) return { text: "Reading the file…" };
  return {
    text: `Sent ${formatBytes(sentBytes)} of ${formatBytes(fileSize)}`,
    percent: percentOf(sentBytes, fileSize),
  };
}

/** Shows the upload, and then the rows. */
export function Progress(props: Props) {
  const { text, percent } = describe(props);
  return (
    <div className="min-w-0 flex-1">
      <div
        role="progressbar"
        aria-label="Progress"
        aria-valuenow={percent}
        aria-valuetext={text}
        className={classNames(
          "h-2 overflow-hidden rounded-full bg-line",
          percent === undefined && "motion-safe:animate-pulse",
        )}
      >
        {percent !== undefined && (
          <div
            className="h-full rounded-full bg-accent transition-[width]"
            style={{ width: `${percent}%` }}
          />
        )}
      </div>
      <p className="mt-1.5 text-caption text-ink-muted tabular-nums">{text}</p>
    </div>
  );
}
