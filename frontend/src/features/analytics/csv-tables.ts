import { localTime } from "@/lib/format";
import { browserZone } from "@/lib/time-fields";
import { filterNames } from "./analytics-search";
import { dimensions, shareLabel } from "./dimensions";
import { layersOf } from "./layers";
import type { Report } from "./report";

export function seriesTable(report: Report) {
  const layers = layersOf(report);
  return [
    [
      `Start (${browserZone})`,
      "Start (UTC)",
      "Clicks",
      "Bots and previews",
      ...layers.map(({ label }) => label),
    ],
    ...report.current.series.map(({ start, clicks, botClicks }, index) => [
      localTime(new Date(start)).replace("T", " "),
      new Date(start).toISOString(),
      clicks,
      botClicks,
      ...layers.map(({ series }) => series[index] ?? 0),
    ]),
  ];
}

export function breakdownsTable({ current }: Report) {
  return [
    ["Breakdown", "Value", "Name", "Clicks"],
    ...[...filterNames, "bot" as const].flatMap((name) =>
      current[name].map((share) => [
        dimensions[name].one,
        share.value ?? "",
        shareLabel(name, share),
        share.clicks,
      ]),
    ),
  ];
}
