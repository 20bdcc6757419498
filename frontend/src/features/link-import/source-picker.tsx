import { FileUp } from "lucide-react";
import { useRef } from "react";
import { Button } from "@/components/button";
import { Notice } from "@/components/notice";
import { Section, SectionBody } from "@/components/section";
import { classNames } from "@/lib/class-names";
import { isDialogOpen } from "@/lib/open-dialog";
import { useDocumentEvent } from "@/lib/use-document-event";
import { useFileDrop } from "./use-file-drop";

type Props = { text: string; refusal?: string; onText: (text: string) => void; onFile: (file: File) => void };

export function SourcePicker({ text, refusal, onText, onFile }: Props) {
  const fileInput = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLTextAreaElement>(null);
  const hovering = useFileDrop(onFile);

  // Capture the paste before the global handler, which would navigate away to shorten the URL.
  useDocumentEvent(
    "paste",
    (event) => {
      const pasted = event.clipboardData?.getData("text/plain");
      if (!pasted || event.defaultPrevented || event.target === list.current || isDialogOpen()) return;
      event.preventDefault();
      onText(text.trim() ? `${text.trimEnd()}\n${pasted}` : pasted);
      list.current?.focus();
    },
    { capture: true },
  );

  return (
    <div className="flex flex-col gap-6">
      {refusal && <Notice tone="danger">{refusal}</Notice>}
      <div
        className={classNames(
          "flex flex-col items-center gap-1 rounded-card border-2 border-dashed",
          "px-6 py-10 text-center transition-colors",
          hovering ? "border-accent bg-accent-soft" : "border-line-strong bg-surface",
        )}
      >
        <FileUp className="mb-2 size-7 text-accent-ink" />
        <h2 className="font-semibold text-lead">Drop a file here</h2>
        <p className="max-w-xl text-balance text-ink-muted">
          An export from Bitly, Dub, Rebrandly, Shlink, YOURLS, Kutt, Sink, Chhoto, golink, WordPress or
          Linnet. Redirects from Netlify, nginx, Apache or Cloudflare. A YOURLS SQL dump. Or your own CSV,
          TSV, JSON or .xlsx.
        </p>
        <Button variant="primary" className="mt-4" onClick={() => fileInput.current?.click()}>
          Choose a file
        </Button>
        <input
          ref={fileInput}
          type="file"
          hidden
          onChange={({ target }) => target.files?.[0] && onFile(target.files[0])}
        />
      </div>
      <Section
        title="Or paste a list"
        description="One URL on each line, or cells copied from a spreadsheet."
      >
        <SectionBody>
          <textarea
            ref={list}
            aria-label="List of URLs"
            rows={5}
            wrap="off"
            spellCheck={false}
            autoCapitalize="none"
            placeholder={"https://example.com/spring\nhttps://example.com/summer"}
            value={text}
            className={classNames(
              "mb-3 block w-full rounded-control border border-line-strong bg-surface px-3",
              "py-2 text-lead -outline-offset-1 sm:text-body",
            )}
            onChange={(event) => onText(event.target.value)}
          />
          <Button disabled={!text.trim()} onClick={() => onFile(new File([text], "Pasted list"))}>
            Preview the list
          </Button>
        </SectionBody>
      </Section>
    </div>
  );
}
