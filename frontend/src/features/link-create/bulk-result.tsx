import { CircleAlert, CircleCheck, Copy, X } from "lucide-react";
import { Badge } from "@/components/badge";
import { Button, IconButton } from "@/components/button";
import { ShortLink } from "@/components/short-link";
import { showToast } from "@/components/toasts";
import { copyText } from "@/lib/clipboard";
import { formatCount, formatLinkCount } from "@/lib/format";
import { type BulkOutcome, type LineResult, shortUrls } from "./use-create-many";

export function BulkSummary({ outcome, onDismiss }: { outcome: BulkOutcome; onDismiss: () => void }) {
  const { results, copied } = outcome;
  const done = results.filter(({ link }) => link).length;
  const failed = results.length - done;

  async function copyAll() {
    const ok = await copyText(shortUrls(results));
    showToast(ok ? `${formatLinkCount(done)} copied` : "The browser did not allow copying");
  }

  return (
    <div className="flex flex-wrap items-center justify-end gap-2 border-t px-3 py-2.5 sm:px-4">
      {failed > 0 ? (
        <CircleAlert className="size-4 shrink-0 text-warning" />
      ) : (
        <CircleCheck className="size-4 shrink-0 text-success" />
      )}
      <p className="flex-1 basis-56 font-medium">
        {formatCount(done)} of {formatCount(results.length)} shortened.{copied && " Copied."}
        {failed > 0 && (
          <span className="font-normal text-ink-muted"> What failed is still in the field.</span>
        )}
      </p>
      {done > 0 && (
        <Button size="small" onClick={copyAll}>
          <Copy className="size-4" />
          Copy all
        </Button>
      )}
      <IconButton icon={X} label="Dismiss the results" onClick={onDismiss} />
    </div>
  );
}

export function LineResults({ results }: { results: LineResult[] }) {
  return (
    <ol
      aria-label="Results by line"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes the focus.
      tabIndex={0}
      className="relative max-h-72 divide-y overflow-y-auto rounded-b-card border-t"
    >
      {results.map(({ number, entry, link, created, failure }) => (
        <li key={number} className="grid min-h-11 items-center gap-x-4 px-3 py-1.5 sm:grid-cols-2 sm:px-4">
          <span dir="ltr" title={entry.url} className="truncate text-ink-muted">
            {entry.url}
          </span>
          {link ? (
            <span className="flex min-w-0 items-center gap-1">
              <ShortLink shortUrl={link.shortUrl} code={link.code} />
              {!created && <Badge>{link.archived ? "Reused, archived" : "Reused"}</Badge>}
            </span>
          ) : (
            <span className="wrap-anywhere text-danger">{failure}</span>
          )}
        </li>
      ))}
    </ol>
  );
}
