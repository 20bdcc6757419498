import { Link } from "@tanstack/react-router";
import { ArrowRight, X } from "lucide-react";
import { useState } from "react";
import { Button, buttonClass } from "@/components/button";
import { classNames } from "@/lib/class-names";
import { formatCount } from "@/lib/format";
import { type DimensionName, shareLabel } from "./dimensions";
import { formatPercent } from "./number-format";
import { PanelText } from "./panel";
import { type Range, searchFor } from "./ranges";
import type { Share } from "./report";
import { ShareIcon } from "./share-icon";

type Props = {
  name: DimensionName;
  shares: Share[];
  /** Passed on to a link's own page. */
  range?: Range;
  /** The value of the active filter. */
  chosen?: string;
  /** Without it, the rows cannot be pressed. */
  onChoose?: (value: string | undefined) => void;
};

const collapsedRows = 6;
const rowClass = "relative isolate flex h-8 min-w-0 flex-1 items-center gap-2 rounded-md px-2 text-start";

export function BarList({ name, shares, range, chosen, onChoose }: Props) {
  const [open, setOpen] = useState(false);
  if (shares.length === 0) return <PanelText>None in this range.</PanelText>;

  const total = shares.reduce((sum, { clicks }) => sum + clicks, 0);
  const largest = Math.max(...shares.map(({ clicks }) => clicks));
  const collapsible = shares.length > collapsedRows + 1;

  return (
    <>
      <ol className="flex flex-col gap-1">
        {(collapsible && !open ? shares.slice(0, collapsedRows) : shares).map((share) => {
          const value = share.value ?? "";
          const label = shareLabel(name, share);
          const pressed = !share.other && value === chosen;
          const content = (
            <>
              <span
                className={classNames(
                  "absolute inset-y-0 start-0 -z-10 min-w-1 rounded-md motion-safe:transition-[width]",
                  onChoose && !share.other ? "bg-accent-soft" : "bg-sunken",
                )}
                style={{ width: `${(share.clicks / largest) * 100}%` }}
              />
              <ShareIcon name={name} value={share.value} />
              <bdi title={label} className={classNames("truncate", !share.value && "text-ink-muted")}>
                {label}
              </bdi>
              {share.channel && <bdi className="truncate text-caption text-ink-muted"> {share.channel}</bdi>}
              {pressed && <X className="size-3.5 shrink-0 text-ink-muted" />}{" "}
              <span className="ms-auto font-medium tabular-nums">{formatCount(share.clicks)}</span>{" "}
              <span className="w-10 shrink-0 text-end text-caption text-ink-muted tabular-nums">
                {formatPercent(share.clicks, total)}
              </span>
            </>
          );
          return (
            <li key={share.other ? "other" : `=${value}`} className="flex gap-1">
              {onChoose && !share.other ? (
                <button
                  type="button"
                  aria-pressed={pressed}
                  className={classNames(
                    rowClass,
                    "outline-offset-0 ring-line-strong hover:ring aria-pressed:ring aria-pressed:ring-accent",
                  )}
                  onClick={() => onChoose(pressed ? undefined : value)}
                >
                  {content}
                </button>
              ) : (
                <div className={rowClass}>{content}</div>
              )}
              {name === "link" && share.value && (
                <Link
                  to="/links/$linkId"
                  params={{ linkId: share.value }}
                  search={{ tab: "analytics", ...(range && searchFor(range)) }}
                  aria-label={`Open ${label}`}
                  title="Open the link’s page"
                  className={buttonClass({ variant: "ghost", size: "icon" })}
                >
                  <ArrowRight className="size-4" />
                </Link>
              )}
            </li>
          );
        })}
      </ol>
      {collapsible && (
        <Button
          variant="ghost"
          size="small"
          aria-expanded={open}
          className="mt-1 w-full text-caption"
          onClick={() => setOpen(!open)}
        >
          {open ? "Show fewer" : `Show ${shares.length - collapsedRows} more`}
        </Button>
      )}
    </>
  );
}
