/** One line of the import response. The order is `file`, each `row`, then `done` or `error`. */
export type ImportEvent = FileSummary | Row | { type: "done" } | { type: "error"; detail: string };

export type Column = { header?: string; field?: string; sample?: string };

export type FileSummary = {
  type: "file";
  format: string;
  total: number;
  /** Whether a column of destinations is known. */
  mapped: boolean;
  ambiguousDates: boolean;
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
