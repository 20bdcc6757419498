import { byteOrderMark, csvLine, guardFormula } from "@/lib/csv";
import type { Column, Row } from "./events";

const linesPerPart = 2000;

/**
 * Collects rejected rows as a file to mend and import again. Line and reason come first,
 * so that a row with too few or too many cells keeps its shape.
 */
export function createRejectedCsv(columns: Column[]) {
  // Such a file may be rejected in part again, and its old lines and reasons are then of no use.
  const stale =
    columns[0]?.header === "line" &&
    columns[1]?.header === "reason" &&
    !columns[0].field &&
    !columns[1].field;
  const from = stale ? 2 : 0;
  const format = (cells: string[]) => csvLine(cells.map(guardFormula));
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
