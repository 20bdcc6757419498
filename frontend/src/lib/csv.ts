/** Tells Excel that the file is UTF-8. */
export const byteOrderMark = "\uFEFF";

/** One record of RFC 4180. */
export function csvLine(cells: string[], separator = ","): string {
  const quoted = cells.map((cell) => (/[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell));
  return `${quoted.join(separator)}\r\n`;
}

/**
 * Prefixes an apostrophe, so that spreadsheets do not run the cell as a formula. An import removes one apostrophe,
 * so a formula that already starts with one gets a second.
 */
export function escapeFormula(cell: string): string {
  return /^['\s\u0085]*[=+\-@＝＋－＠\t\r\n]/.test(cell) ? `'${cell}` : cell;
}
