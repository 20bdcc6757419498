import { byteOrderMark, csvLine, escapeFormula } from "@/lib/csv";

type Cell = string | number;

export function toCsv(rows: Cell[][]): string {
  return byteOrderMark + rows.map((row) => csvLine(row.map(escapeCell))).join("");
}

/** Escapes spreadsheet formulas, because visitors control some of this text. */
function escapeCell(cell: Cell): string {
  if (typeof cell === "number") return String(cell);
  // Where the list separator is a semicolon or a tab, a cell also starts after each of those.
  return escapeFormula(cell).replace(/([;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g, "$1'");
}
