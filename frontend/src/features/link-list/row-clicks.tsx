import { Link } from "@tanstack/react-router";
import { MousePointerClick } from "lucide-react";
import { classNames } from "@/lib/class-names";
import { formatCount } from "@/lib/format";
import type { NamedLink } from "./link-names";
import { rememberOpenedRow } from "./use-row-focus";

export function RowClicks({ link, clicks }: { link: NamedLink; clicks: number }) {
  const unit = clicks === 1 ? "click" : "clicks";
  return (
    <Link
      to="/links/$linkId"
      params={{ linkId: link.id }}
      search={{ tab: "analytics" }}
      tabIndex={-1}
      aria-label={`${formatCount(clicks)} ${unit}: analytics of ${link.code}`}
      className={classNames(
        "flex h-6 shrink-0 items-center gap-1 whitespace-nowrap rounded-md border px-1.5 text-caption",
        "text-ink-subtle tabular-nums hover:border-line-strong hover:bg-sunken",
        clicks > 0 ? "bg-canvas" : "lg:border-transparent",
      )}
      onClick={() => rememberOpenedRow(link.id)}
    >
      {clicks > 0 && <MousePointerClick className="size-3.5 text-tag-blue" />}
      <span className={classNames(clicks > 0 && "font-semibold text-ink")}>{formatCount(clicks)}</span> {unit}
    </Link>
  );
}
