import type { FileSummary, Outcome, Row } from "./events";
import { createRejectedCsv, type RejectedCsv } from "./rejected-csv";

/** How many rows of each kind are kept to be shown. */
export const sampleSize = 100;

/** A row has one outcome, and may have warnings besides. */
export type Kind = Outcome | "warned";

/** What is known of a run. Apart from the file of rejected rows, its size does not grow with theirs. */
export type Tally = {
  summary: FileSummary;
  seen: number;
  counts: Record<Kind, number>;
  samples: Record<Kind, Row[]>;
  rejected: RejectedCsv;
};

export function emptyTally(summary: FileSummary): Tally {
  return {
    summary,
    seen: 0,
    counts: { new: 0, existing: 0, conflict: 0, invalid: 0, warned: 0 },
    samples: { new: [], existing: [], conflict: [], invalid: [], warned: [] },
    rejected: createRejectedCsv(summary.columns),
  };
}

export function withRows(tally: Tally, rows: Row[]): Tally {
  const counts = { ...tally.counts };
  const samples = { ...tally.samples };
  for (const row of rows) {
    const kinds: Kind[] = row.warnings?.length ? [row.outcome, "warned"] : [row.outcome];
    for (const kind of kinds) {
      if (++counts[kind] <= sampleSize) samples[kind] = [...samples[kind], row];
    }
    if (row.outcome === "conflict" || row.outcome === "invalid") tally.rejected.add(row);
  }
  return { ...tally, seen: tally.seen + rows.length, counts, samples };
}

export function countRejected({ counts }: Tally): number {
  return counts.conflict + counts.invalid;
}
