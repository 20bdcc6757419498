import { localTime } from "@/lib/format";
import { filterNames } from "./analytics-search";
import { dimensions, shareLabel } from "./dimensions";
import { type Report, timeZone } from "./report";

export function seriesTable({ current }: Report) {
  return [
    [`Start (${timeZone})`, "Start (UTC)", "Clicks", "Bots and previews"],
    ...current.series.map(({ start, clicks, botClicks }) => [
      localTime(new Date(start)).replace("T", " "),
      new Date(start).toISOString(),
      clicks,
      botClicks,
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
