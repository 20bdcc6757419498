/** One line of the import response. The order is `file`, each `row`, then `done` or `error`. */
export type ImportEvent = FileSummary | Row | { type: "done" } | { type: "error"; detail: string };

export type Column = { header?: string; field?: string; sample?: string };

/** One reading of a file, with a row as an example. `from` is empty if codes would be generated. */
export type Choice = { label: string; columns: string[]; from: string; to: string };

export type Question = { message: string; choices: Choice[] };

export type FileSummary = {
  type: "file";
  format: string;
  total: number;
  /** Whether a column of destinations is known. */
  mapped: boolean;
  ambiguousDates: boolean;
  /** Set if the file has several readings. Any `columns` option settles it. */
  question?: Question | null;
  /** Empty for a workbook. */
  encoding?: string;
  /** Empty unless the file is delimited text. */
  separator?: string;
  /** Whether rows are invalid for want of a base URL. */
  relativeDestinations?: boolean;
  /** The hosts of the file's short links that are not domains of this server. */
  unknownDomains?: string[];
  warnings: string[];
  columns: Column[];
  /** What a column can be mapped to. */
  fields: string[];
};

export type Outcome = "new" | "existing" | "conflict" | "invalid";

export type Row = {
  type: "row";
  line: number;
  outcome: Outcome;
  code?: string;
  /** Absent if its code is yet to be generated. */
  shortUrl?: string;
  url?: string;
  title?: string;
  reason?: string;
  /** The row is invalid only because the account has no room for it. */
  storageFull?: boolean;
  warnings?: string[];
  cells?: string[];
};

/** Yields the events of each chunk as one array. An incomplete last line is dropped. */
export async function* readEvents(body: ReadableStream<Uint8Array>): AsyncGenerator<ImportEvent[]> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  while (true) {
    const chunk = await reader.read();
    if (chunk.done) return;
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    yield lines.filter(Boolean).map((line): ImportEvent => JSON.parse(line));
  }
}
