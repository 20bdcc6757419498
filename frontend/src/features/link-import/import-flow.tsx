import { FileText } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Button } from "@/components/button";
import { Notice } from "@/components/notice";
import { Mapping } from "./mapping";
import { formatRowCount } from "./messages";
import { Preview } from "./preview";
import { Result } from "./result";
import type { Job } from "./run-import";
import { useFileDrop } from "./use-file-drop";
import { useImport } from "./use-import";

type Props = { file: File; onReplace: (file?: File) => void };

/** Takes one file from its preview to its summary. */
export function ImportFlow({ file, onReplace }: Props) {
  const [job, setJob] = useState<Job>({ file, options: {}, dryRun: true });
  const run = useImport(job);
  const summary = run.lastStats?.summary;
  const restart = (changes?: Partial<Job>) => setJob({ ...job, ...changes });
  const replaceable = job.dryRun || run.result !== undefined;
  useFileDrop((next) => replaceable && onReplace(next));

  // After a step change the clicked button is gone, so focus the heading and scroll to the top.
  const heading = useRef<HTMLHeadingElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it must run on each step change.
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }, [job.dryRun]);

  return (
    <div className="flex flex-col gap-4">
      <div className="card flex items-center gap-3 p-4 sm:px-6">
        <FileText className="size-6 shrink-0 text-ink-subtle max-sm:hidden" />
        <div className="min-w-0 flex-1">
          <h2 ref={heading} tabIndex={-1} className="truncate font-semibold text-lead outline-none">
            {file.name}
          </h2>
          <p className="min-h-5 text-ink-muted">
            {summary && `${summary.format} · ${formatRowCount(summary.total)}`}
          </p>
        </div>
        {replaceable && <Button onClick={() => onReplace()}>Start over</Button>}
      </div>
      {job.dryRun ? (
        <>
          {summary?.warnings?.map((warning) => (
            <Notice key={warning}>{warning}</Notice>
          ))}
          {summary && (
            <Mapping summary={summary} options={job.options} onChange={(options) => restart({ options })} />
          )}
          <Preview
            run={run}
            job={job}
            onRetry={() => restart()}
            onConfirm={() => restart({ dryRun: false })}
          />
        </>
      ) : (
        <Result run={run} fileName={file.name} onRetry={() => restart()} />
      )}
    </div>
  );
}
