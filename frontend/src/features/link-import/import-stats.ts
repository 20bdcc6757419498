import type { FileSummary, Outcome, Row } from "./events";
import { createRejectedCsv, type RejectedCsv } from "./rejected-csv";

/** How many rows of each kind are kept to be shown. */
export const sampleSize = 100;

/** A row has one outcome, and may have warnings besides. */
export type Kind = Outcome | "warned";

/** The counts and sample rows of an import. Only `rejected` grows with the number of rows. */
export type ImportStats = {
  summary: FileSummary;
  seen: number;
  /** How many of the invalid rows only lack room in the account’s storage. */
  withoutRoom: number;
  counts: Record<Kind, number>;
  samples: Record<Kind, Row[]>;
  rejected: RejectedCsv;
};

export function emptyStats(summary: FileSummary): ImportStats {
  return {
    summary,
    seen: 0,
    withoutRoom: 0,
    counts: { new: 0, existing: 0, conflict: 0, invalid: 0, warned: 0 },
    samples: { new: [], existing: [], conflict: [], invalid: [], warned: [] },
    rejected: createRejectedCsv(summary),
  };
}

export function withRows(stats: ImportStats, rows: Row[]): ImportStats {
  const counts = { ...stats.counts };
  const samples = { ...stats.samples };
  for (const row of rows) {
    const kinds: Kind[] = row.warnings?.length ? [row.outcome, "warned"] : [row.outcome];
    for (const kind of kinds) {
      counts[kind] += 1;
      if (counts[kind] <= sampleSize) samples[kind] = [...samples[kind], row];
    }
    if (row.outcome === "conflict" || row.outcome === "invalid") stats.rejected.add(row);
  }
  const withoutRoom = stats.withoutRoom + rows.filter((row) => row.storageFull).length;
  return { ...stats, seen: stats.seen + rows.length, withoutRoom, counts, samples };
}

export function countRejected({ counts }: ImportStats): number {
  return counts.conflict + counts.invalid;
}
