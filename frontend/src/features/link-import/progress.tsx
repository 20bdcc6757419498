import { formatCount } from "@/lib/format";
import type { ImportStats } from "./import-stats";
import { formatRowCount } from "./messages";

/** There are no stats during the upload, because fetch does not report upload progress. */
export function Progress({ stats }: { stats?: ImportStats }) {
  const text = stats
    ? `${formatCount(stats.seen)} of ${formatRowCount(stats.summary.total)}`
    : "Sending and reading the file…";
  const percent = stats && Math.floor((100 * stats.seen) / Math.max(1, stats.summary.total));
  return (
    <div>
      <div
        role="progressbar"
        aria-label="Progress"
        aria-valuenow={percent}
        aria-valuetext={text}
        className="h-2 overflow-hidden rounded-full bg-line aria-[valuenow]:animate-none motion-safe:animate-pulse"
      >
        <div
          className="h-full rounded-full bg-accent transition-[width]"
          style={{ width: `${percent ?? 0}%` }}
        />
      </div>
      <p className="mt-1.5 text-caption text-ink-muted tabular-nums">{text}</p>
    </div>
  );
}
