import { memo, useState } from "react";
import { Button } from "@/components/button";
import { formatCount } from "@/lib/format";
import type { Row } from "./events";
import { Redirect } from "./redirect";

const collapsedRows = 8;

type Props = { heading: string; rows: Row[]; total: number; dryRun: boolean };

export function RowList({ heading, rows, total, dryRun }: Props) {
  const [open, setOpen] = useState(false);
  const shown = open ? rows : rows.slice(0, collapsedRows);
  return (
    <div>
      <h3 className="mb-2 font-medium">{heading}</h3>
      <ul aria-label={heading}>
        {shown.map((row, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: rows never move, and in JSON many can share a line.
          <RowItem key={index} row={row} dryRun={dryRun} />
        ))}
      </ul>
      {total > collapsedRows && (
        <div className="flex items-center justify-between gap-3 border-t pt-3 text-ink-muted tabular-nums">
          {formatCount(shown.length)} of {formatCount(total)}
          <Button size="small" aria-expanded={open} onClick={() => setOpen(!open)}>
            {open ? "Show fewer" : "Show more"}
          </Button>
        </div>
      )}
    </div>
  );
}

const RowItem = memo(function RowItem({ row, dryRun }: { row: Row; dryRun: boolean }) {
  const { line, outcome, code, shortUrl, url, title, warnings, cells } = row;
  // The notice above the list says what to do, so each row need not.
  const reason = row.storageFull ? "No room in your storage." : row.reason;
  const content = url || cells?.filter(Boolean).join(", ");
  const from = shortUrl ?? code;
  const showsRedirect = url && outcome !== "invalid" && (from || (dryRun && outcome === "new"));
  return (
    <li className="flex gap-x-3 border-t py-2 max-sm:flex-col">
      <span className="shrink-0 text-caption text-ink-subtle tabular-nums sm:w-22 sm:pt-px">Line {line}</span>
      <div className="wrap-anywhere min-w-0 flex-1">
        {showsRedirect ? (
          <Redirect from={from} to={url} />
        ) : (
          <p className="truncate *:not-last:me-2.5" title={content}>
            {code && <bdi className="font-medium">{code}</bdi>}{" "}
            <bdi className="text-ink-muted">{content}</bdi>
          </p>
        )}
        {title && <p className="truncate text-caption text-ink-subtle">{title}</p>}
        {reason && <p className={outcome === "conflict" ? "text-warning" : "text-danger"}>{reason}</p>}
        {warnings && <p className="text-warning">{warnings.join(" ")}</p>}
      </div>
    </li>
  );
});
