import { byteOrderMark, csvLine, escapeFormula } from "@/lib/csv";
import type { FileSummary, Row } from "./events";

const linesPerPart = 2000;

/**
 * Collects rejected rows in a CSV file to correct and import again. The line and reason columns come first, so they
 * stay aligned when a row has too few or too many cells.
 */
export function createRejectedCsv({ columns, separator }: FileSummary) {
  // When a rejected-rows file is imported again, drop its old line and reason columns.
  const stale =
    columns[0]?.header === "line" &&
    columns[1]?.header === "reason" &&
    !columns[0].field &&
    !columns[1].field;
  const from = stale ? 2 : 0;
  // A spreadsheet that saves CSV with semicolons also expects them.
  const format = (cells: string[]) => csvLine(cells.map(escapeFormula), separator === ";" ? ";" : ",");
  const headers = columns.map(({ header, field }) => header || field || "");
  // Blobs, because the browser can keep those on disk.
  const parts: Blob[] = [];
  let lines = [byteOrderMark + format(["line", "reason", ...headers.slice(from)])];

  return {
    add({ line, reason = "", cells = [] }: Row) {
      lines.push(format([String(line), reason, ...cells.slice(from)]));
      if (lines.length < linesPerPart) return;
      parts.push(new Blob([lines.join("")]));
      lines = [];
    },
    toBlob: () => new Blob([...parts, lines.join("")], { type: "text/csv" }),
  };
}

export type RejectedCsv = ReturnType<typeof createRejectedCsv>;
