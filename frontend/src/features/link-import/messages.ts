import { formatCountOf } from "@/lib/format";

export function formatRowCount(value: number): string {
  return formatCountOf(value, "row");
}

export const safeToRepeat = "Running it again is safe: nothing is added twice.";
