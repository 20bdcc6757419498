import { type ImportOptions, importUrl } from "@/lib/api/transfer-urls";
import { readEvents } from "./events";
import { emptyTally, type Tally, withRows } from "./import-stats";

export type Job = { file: File; options: ImportOptions; dryRun: boolean };

export type Ending = { state: "done" | "stopped" } | { state: "failed"; reason: string };

const failed = (reason: string): Ending => ({ state: "failed", reason });

const interrupted = failed("The connection ended before the last row.");

/** Sends the file and follows the answer. It never throws: the ending says what went wrong. */
export async function runImport(
  job: Job,
  signal: AbortSignal,
  onTally: (tally: Tally) => void,
): Promise<Ending> {
  let response: Response | undefined;
  try {
    response = await fetch(importUrl(job.options, job.dryRun), { method: "POST", body: job.file, signal });
    return response.ok && response.body
      ? await follow(response.body, onTally)
      : failed(await refusal(response));
  } catch {
    if (signal.aborted) return { state: "stopped" };
    return response ? interrupted : failed(await whyUnsent(job.file));
  }
}

async function follow(body: ReadableStream<Uint8Array>, onTally: (tally: Tally) => void): Promise<Ending> {
  let tally: Tally | undefined;
  for await (const events of readEvents(body)) {
    const [first] = events;
    if (first?.type === "file") tally = emptyTally(first);
    if (tally) {
      tally = withRows(
        tally,
        events.filter((event) => event.type === "row"),
      );
      onTally(tally);
    }
    const last = events.at(-1);
    if (last?.type === "done") return { state: "done" };
    if (last?.type === "error") return failed(last.detail);
  }
  return interrupted;
}

async function refusal(response: Response): Promise<string> {
  const problem: { detail?: string } | undefined = await response.json().catch(() => undefined);
  if (problem?.detail) return problem.detail;
  return response.status === 413
    ? "The file is larger than a proxy in front of Linnet allows. Split it, or raise that limit."
    : `The server answered with status ${response.status}.`;
}

/** A browser does not send a file that was saved again after it was chosen, and reports that as a network error. */
async function whyUnsent(file: File): Promise<string> {
  try {
    await file.slice(0, 1).arrayBuffer();
    return "The file could not be sent. Check your connection.";
  } catch {
    return "The file has changed since you chose it, or cannot be read. Choose it again.";
  }
}
