import { FileText } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Button } from "@/components/button";
import { Notice } from "@/components/notice";
import { EncodingField } from "./encoding-field";
import { FileOptions } from "./file-options";
import { formatRowCount } from "./messages";
import { Preview } from "./preview";
import { Result } from "./result";
import type { Job } from "./run-import";
import { UnknownDomains } from "./unknown-domains";
import { useFileDrop } from "./use-file-drop";
import { useImport } from "./use-import";

type Props = { file: File; admin: boolean; onReplace: (file?: File) => void };

/** Takes one file from its preview to its summary. */
export function ImportFlow({ file, admin, onReplace }: Props) {
  const [job, setJob] = useState<Job>({ file, options: {}, dryRun: true });
  const run = useImport(job);
  const summary = run.lastStats?.summary;
  const restart = (changes?: Partial<Job>) => setJob({ ...job, ...changes });
  const failure = run.result?.state === "failed" ? run.result : undefined;
  // A file that was refused may be readable in another encoding.
  const hasEncoding =
    summary?.encoding || job.options.encoding || failure?.field === "encoding" || failure?.field === "file";
  // The Encoding field has its own notice, beside the choice that it asks for.
  const warnings = summary?.warnings.filter((warning) => !warning.startsWith("The file is not UTF-8"));
  const replaceable = job.dryRun || run.result !== undefined;
  useFileDrop((next) => replaceable && onReplace(next));

  // After a step change the clicked button is gone, so focus the heading and scroll to the top.
  const heading = useRef<HTMLHeadingElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it must run on each step change.
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }, [job.dryRun]);

  function handleDomainsAdded() {
    // The options may have changed, or the import begun, while they were being added.
    setJob((current) => (current.dryRun ? { ...current } : current));
    // The pressed button goes with its row.
    heading.current?.focus({ preventScroll: true });
  }

  return (
    <div className="flex flex-col gap-4">
      <div className="card">
        <div className="flex items-center gap-3 p-4 sm:px-6">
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
        {job.dryRun && hasEncoding && (
          <EncodingField
            used={summary?.encoding}
            chosen={job.options.encoding}
            onChange={(encoding) => restart({ options: { ...job.options, encoding } })}
          />
        )}
      </div>
      {job.dryRun ? (
        <>
          {warnings?.map((warning) => (
            <Notice key={warning}>{warning}</Notice>
          ))}
          {summary && (
            <FileOptions
              summary={summary}
              options={job.options}
              failure={failure}
              onChange={(options) => restart({ options })}
            />
          )}
          {/* Until the question is answered, these may be the destinations' hosts. */}
          {summary?.unknownDomains && !summary.question && (
            <UnknownDomains hosts={summary.unknownDomains} admin={admin} onAdded={handleDomainsAdded} />
          )}
          <Preview
            run={run}
            job={job}
            onRetry={() => restart()}
            onConfirm={() => restart({ dryRun: false })}
          />
        </>
      ) : (
        <Result run={run} file={file} onRetry={() => restart()} />
      )}
    </div>
  );
}
