import { formatCountOf } from "@/lib/format";

export function ClickCount({ clicks }: { clicks: number }) {
  return (
    <span className="whitespace-nowrap text-ink-muted tabular-nums">{formatCountOf(clicks, "click")}</span>
  );
}
