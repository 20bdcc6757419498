import { formatCount } from "@/lib/format";

const hour = 3_600;
const units = [
  ["day", 24 * hour],
  ["hour", hour],
  ["minute", 60],
] as const;

export function describeSchedule({ intervalSeconds, keep }: { intervalSeconds: number; keep: number }) {
  const [unit, length] = units.find(([, each]) => intervalSeconds % each === 0) ?? ["second", 1];
  const count = intervalSeconds / length;
  const every = count === 1 ? unit : `${formatCount(count)} ${unit}s`;
  const kept = keep === 1 ? "only the newest" : `the newest ${formatCount(keep)}`;
  return `Linnet makes a backup every ${every}, and keeps ${kept}.`;
}

/** It allows five minutes for a node to begin the next backup. */
export function isOverdue({ ageSeconds, intervalSeconds }: { ageSeconds: number; intervalSeconds: number }) {
  return ageSeconds > intervalSeconds + 300;
}

/** When the backup after the one at `takenAt` is due. */
export function nextBackupAt(takenAt: string, intervalSeconds: number): string {
  return new Date(Date.parse(takenAt) + intervalSeconds * 1_000).toISOString();
}
