import { Table2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/button";
import { Select } from "@/components/select";
import { browserZone } from "@/lib/time-fields";
import { Chart } from "./chart";
import { layersOf, type StackName, stackOptions } from "./layers";
import { Legend } from "./legend";
import type { Metric, Report } from "./report";
import { SeriesTable } from "./series-table";
import { Total } from "./total";
import { Visitors } from "./visitors";

const labels = { clicks: "Clicks", botClicks: "Bots and previews" };

type Props = {
  report: Report;
  metric: Metric;
  onMetric: (metric: Metric) => void;
  stack?: StackName;
  onStack: (stack: StackName | undefined) => void;
  /** Shown instead of the chart. */
  empty?: ReactNode;
};

/** The totals, and the chart of one of them. */
export function Trend({ report, metric, onMetric, stack, onStack, empty }: Props) {
  const [showTable, setShowTable] = useState(false);
  const { series } = report.current;
  const { period, params } = report;
  const { interval } = period;
  const layers = metric === "clicks" ? layersOf(report) : [];
  const [pressedLayer, setPressedLayer] = useState<string>();
  const highlighted = layers.find(({ key }) => key === pressedLayer)?.key;
  return (
    <section aria-label="Over time" className="card">
      <h2 className="sr-only">Over time</h2>
      <div className="grid grid-cols-2 border-b sm:flex sm:flex-wrap">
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
        <Visitors report={report} />
      </div>
      {empty || (
        <div className="px-4 pt-8 pb-3 sm:px-6">
          <Chart
            key={JSON.stringify(params.range)}
            label={`${labels[metric]} by ${interval.toLowerCase()}`}
            series={series}
            period={period}
            metric={metric}
            layers={layers}
            highlighted={highlighted}
          />
          {layers.length > 0 && (
            <Legend layers={layers} highlighted={highlighted} onHighlight={setPressedLayer} />
          )}
          <div className="mt-3 flex items-center gap-2 text-caption text-ink-subtle">
            <p className="me-auto">
              By {interval.toLowerCase()}, {browserZone.replaceAll("_", " ")} time
            </p>
            {metric === "clicks" && (
              <div className="shrink-0 text-ink">
                <Select<StackName | "">
                  label="Stack"
                  value={stack ?? ""}
                  options={[
                    { value: "", label: "Not stacked" },
                    ...stackOptions(Boolean(params.scope.linkId)),
                  ]}
                  onChange={(name) => onStack(name || undefined)}
                />
              </div>
            )}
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
          {showTable && <SeriesTable series={series} period={period} layers={layers} />}
        </div>
      )}
    </section>
  );
}
