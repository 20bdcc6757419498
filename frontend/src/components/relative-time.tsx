import { formatDateTime, formatRelative } from "@/lib/format";

export function RelativeTime({ instant, now }: { instant: string; now: number }) {
  return (
    <time dateTime={instant} title={formatDateTime(instant)}>
      {formatRelative(instant, now)}
    </time>
  );
}
