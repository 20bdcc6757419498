import { byteOrderMark, csvLine, guardFormula } from "@/lib/csv";

type Cell = string | number;

export function toCsv(rows: Cell[][]): string {
  return byteOrderMark + rows.map((row) => csvLine(row.map(inert))).join("");
}

/** Visitors choose some of this text. */
function inert(cell: Cell): string {
  if (typeof cell === "number") return String(cell);
  // Where the list separator is a semicolon or a tab, a cell also starts after each of those.
  return guardFormula(cell).replace(/([;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g, "$1'");
}
