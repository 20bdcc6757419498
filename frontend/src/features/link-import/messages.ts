import { formatCount } from "@/lib/format";

export function formatRowCount(value: number): string {
  return `${formatCount(value)} ${value === 1 ? "row" : "rows"}`;
}

export const safeToRepeat = "Running it again is safe: nothing is added twice.";
