import { expect, test } from "vitest";
import type { Column, Row } from "./events";
import { emptyStats, sampleSize, withRows } from "./import-stats";

function tallyOf(columns: Column[], rows: Partial<Row>[], separator = ",") {
  const rest = {
    separator,
    format: "CSV",
    total: rows.length,
    mapped: true,
    ambiguousDates: false,
    warnings: [],
    fields: [],
  };
  return withRows(
    emptyStats({ type: "file", columns, ...rest }),
    rows.map((row, index) => ({ type: "row", line: index + 2, outcome: "invalid", reason: "No.", ...row })),
  );
}

async function rejectedLines(columns: Column[], rows: Partial<Row>[], separator?: string) {
  return (await tallyOf(columns, rows, separator).rejected.toBlob().text()).trim().split("\r\n");
}

test("every row is counted and every rejected one saved, but few are kept to show", async () => {
  const rows = Array.from({ length: 5000 }, () => ({ warnings: ["Mind this."] }));
  const { counts, samples } = tallyOf([], rows);
  expect(counts).toMatchObject({ invalid: 5000, warned: 5000, new: 0 });
  expect(samples.invalid).toHaveLength(sampleSize);
  expect(await rejectedLines([], rows)).toHaveLength(5001);
});

test("rejected rows keep their cells, with formulas guarded", async () => {
  const rows: Partial<Row>[] = [{ cells: ["=1+1", "' @a", "'a", 'b;-"c"'] }, { outcome: "new" }];
  expect(await rejectedLines([{ header: "+URL" }, { field: "code" }], rows)).toEqual([
    "line,reason,'+URL,code",
    `2,No.,'=1+1,'' @a,'a,"b;-""c"""`,
  ]);
});

test.each([
  [";", ["line;reason;url;title", '2;No.;x;"a;b"']],
  ["\t", ["line,reason,url,title", '2,No.,x,"a;b"']],
  ["", ["line,reason,url,title", '2,No.,x,"a;b"']],
])("rejected rows keep semicolons, and otherwise get commas: %j", async (separator, lines) => {
  const columns = [{ header: "url" }, { header: "title" }];
  expect(await rejectedLines(columns, [{ cells: ["x", "a;b"] }], separator)).toEqual(lines);
});

test("a second round replaces the lines and reasons of the first", async () => {
  const columns = [{ header: "line" }, { header: "reason" }, { header: "url" }];
  expect(await rejectedLines(columns, [{ cells: ["9", "Old.", "x"] }])).toEqual([
    "line,reason,url",
    "2,No.,x",
  ]);
});
