/** By this Excel knows UTF-8. */
export const byteOrderMark = "\uFEFF";

/** One record of RFC 4180. */
export function csvLine(cells: string[]): string {
  const quoted = cells.map((cell) => (/[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell));
  return `${quoted.join(",")}\r\n`;
}

/**
 * Keeps a spreadsheet from running a cell as a formula. An import takes the apostrophe off again,
 * so a formula that has one of its own gets a second.
 */
export function guardFormula(cell: string): string {
  return /^['\s\u0085]*[=+\-@＝＋－＠\t\r\n]/.test(cell) ? `'${cell}` : cell;
}
