import { formatCount } from "@/lib/format";
import { formatRowCount } from "./messages";
import type { Tally } from "./import-stats";

/** Without a tally the file is still on its way, and a browser does not tell how far it is. */
export function Progress({ tally }: { tally?: Tally }) {
  const text = tally
    ? `${formatCount(tally.seen)} of ${formatRowCount(tally.summary.total)}`
    : "Sending and reading the file…";
  const percent = tally && Math.floor((100 * tally.seen) / Math.max(1, tally.summary.total));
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
