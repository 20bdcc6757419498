import { formatCount } from "@/lib/format";
import { formatBucket } from "./number-format";
import type { Interval } from "./ranges";
import type { Bucket } from "./report";

const headings = { HOUR: "Hour", DAY: "Day", MONTH: "Month" };

/** The chart as text. */
export function SeriesTable({ series, interval }: { series: Bucket[]; interval: Interval }) {
  return (
    <table aria-label="Clicks over time" className="mt-3 w-full text-end tabular-nums">
      <thead className="text-caption text-ink-subtle">
        <tr className="*:py-1.5 *:font-medium">
          <th className="text-start">{headings[interval]}</th>
          <th className="text-end">Clicks</th>
          <th className="text-end">Bots</th>
        </tr>
      </thead>
      <tbody>
        {series.toReversed().map(({ start, clicks, botClicks }) => (
          <tr key={start} className="border-t *:py-1.5">
            <th scope="row" className="text-start font-normal">
              {formatBucket(start, interval)}
            </th>
            <td>{formatCount(clicks)}</td>
            <td className="text-ink-muted">{formatCount(botClicks)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
