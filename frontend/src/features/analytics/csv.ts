type Cell = string | number;

/** RFC 4180, with the byte order mark by which Excel knows UTF-8. */
export function toCsv(rows: Cell[][]): string {
  return `\uFEFF${rows.map((row) => `${row.map(field).join(",")}\r\n`).join("")}`;
}

function field(cell: Cell): string {
  if (typeof cell === "number") return String(cell);
  // Visitors choose some of this text, and a spreadsheet would run it as a formula.
  const inert = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(cell) ? `'${cell}` : cell;
  // Where the list separator is a semicolon or a tab, a cell also starts after each of those.
  const text = inert.replace(/([;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
