import { Table2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/button";
import { Chart } from "./chart";
import { ranges } from "./ranges";
import { type Metric, type Report, timeZone } from "./report";
import { SeriesTable } from "./series-table";
import { Total } from "./total";

const labels = { clicks: "Clicks", botClicks: "Bots and previews" };

type Props = {
  report: Report;
  metric: Metric;
  onMetric: (metric: Metric) => void;
  /** Shown instead of the chart. */
  empty?: ReactNode;
};

/** The totals, and the chart of one of them. */
export function Trend({ report, metric, onMetric, empty }: Props) {
  const [showTable, setShowTable] = useState(false);
  const { series } = report.current;
  const { range } = report.params;
  const { interval } = ranges[range];
  return (
    <section aria-label="Over time" className="card">
      <h2 className="sr-only">Over time</h2>
      <div className="grid grid-cols-2 border-b sm:flex">
        {(["clicks", "botClicks"] as const).map((each) => (
          <Total
            key={each}
            label={labels[each]}
            metric={each}
            report={report}
            chosen={each === metric}
            onChoose={() => onMetric(each)}
          />
        ))}
      </div>
      {empty || (
        <div className="px-4 pt-8 pb-3 sm:px-6">
          <Chart
            key={range}
            label={`${labels[metric]} by ${interval.toLowerCase()}`}
            series={series}
            interval={interval}
            metric={metric}
          />
          <div className="mt-3 flex items-center justify-between gap-3 text-caption text-ink-subtle">
            <p>
              By {interval.toLowerCase()}, {timeZone.replaceAll("_", " ")} time
            </p>
            <Button
              variant="ghost"
              size="small"
              aria-expanded={showTable}
              className="-me-2.5 aria-expanded:bg-sunken"
              onClick={() => setShowTable(!showTable)}
            >
              <Table2 className="size-4" />
              Table
            </Button>
          </div>
          {showTable && <SeriesTable series={series} interval={interval} />}
        </div>
      )}
    </section>
  );
}
