import { type PointerEvent, useState } from "react";
import { classNames } from "@/lib/class-names";
import { formatCount } from "@/lib/format";
import type { Layer } from "./layers";
import { Swatch } from "./legend";
import { formatBucket, formatClicks, formatCompact, gridLines } from "./number-format";
import type { Period } from "./ranges";
import type { Bucket, Metric } from "./report";

type Props = {
  label: string;
  series: Bucket[];
  period: Period;
  metric: Metric;
  /** Empty unless the bars are stacked. */
  layers: Layer[];
  /** The key of the layer that stands out. */
  highlighted?: string;
};

const percent = (ratio: number) => `${ratio * 100}%`;

/** Leaves room for the widest tooltip on a phone. */
const withinChart = (ratio: number) => `min(${percent(ratio)}, 100% - 10.5rem)`;

/** A bar chart of plain elements, so it follows the width and the theme without measuring or redrawing. */
export function Chart({ label, series, period, metric, layers, highlighted }: Props) {
  const last = series.length - 1;
  const [position, setPosition] = useState(last);
  const [showTooltip, setShowTooltip] = useState(false);
  const index = Math.min(position, last);
  const bucket = series[index];
  if (!bucket) return null;

  const lines = gridLines(Math.max(...series.map((each) => each[metric])));
  const top = lines[0] ?? 1;
  const when = formatBucket(bucket.start, period) + (index === last && period.running ? ", so far" : "");
  const count = formatClicks(bucket[metric], metric);
  const parts = layers
    .map((layer) => ({ ...layer, clicks: layer.series[index] ?? 0 }))
    .filter(({ clicks }) => clicks > 0);

  function point(event: PointerEvent) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    setPosition(Math.max(0, Math.floor(((event.clientX - left) / width) * series.length)));
    setShowTooltip(true);
  }

  return (
    <div className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-2 text-caption text-ink-subtle tabular-nums">
      <div aria-hidden className="-my-2.25 flex flex-col justify-between text-end">
        {lines.map((line) => (
          <span key={line}>{formatCompact(line)}</span>
        ))}
      </div>
      <div
        className="relative h-44 touch-pan-y rounded-xs outline-offset-4 has-focus-visible:outline-2 sm:h-56"
        onPointerDown={point}
        onPointerMove={point}
        // On touch, pointerleave fires when the finger lifts. Keep the tooltip, as only then can it be seen.
        onPointerLeave={(event) => setShowTooltip(event.pointerType === "touch")}
      >
        <div className="absolute inset-0 flex flex-col justify-between">
          {lines.map((line) => (
            <span key={line} className={line === 0 ? "border-line-strong border-t" : "border-t"} />
          ))}
        </div>
        <div className="absolute inset-0 bottom-px flex">
          {series.map((each, at) => (
            <span
              key={each.start}
              className={classNames(
                "flex flex-1 items-end justify-center",
                showTooltip && at === index && "bg-ink/6",
              )}
            >
              <span
                className={classNames(
                  "flex w-[72%] max-w-14 flex-col-reverse overflow-hidden rounded-t-[3px]",
                  "forced-colors:bg-[CanvasText] motion-safe:transition-[height]",
                  layers.length === 0 && (metric === "clicks" ? "bg-accent" : "bg-track"),
                  each[metric] > 0 && "min-h-0.5",
                )}
                style={{ height: percent(each[metric] / top) }}
              >
                {layers.map(({ key, color, series: clicks }) => (
                  <span
                    key={key}
                    className={classNames(
                      // The line separates neighbours whose colours look alike.
                      "not-first:shadow-[0_1px_var(--color-surface)] forced-color-adjust-none",
                      color,
                      highlighted && key !== highlighted && "opacity-15",
                    )}
                    hidden={!clicks[at]}
                    style={{ flexGrow: clicks[at] }}
                  />
                ))}
              </span>
            </span>
          ))}
        </div>
        {/* A range input lets the keyboard and screen readers move between bars. */}
        <input
          type="range"
          aria-label={label}
          aria-valuetext={[
            `${when}: ${count}`,
            ...parts.map((part) => `${part.label} ${formatCount(part.clicks)}`),
          ].join(", ")}
          max={last}
          value={index}
          className="pointer-events-none absolute inset-0 size-full opacity-0"
          onChange={(event) => {
            setPosition(event.target.valueAsNumber);
            setShowTooltip(true);
          }}
          onKeyDown={(event) => event.key === "Escape" && setShowTooltip(false)}
          onFocus={() => setShowTooltip(true)}
          onBlur={() => setShowTooltip(false)}
        />
        {showTooltip && (
          <div
            aria-hidden
            className={classNames(
              "pointer-events-none absolute top-1 z-10 mx-1.5 w-max max-w-44 rounded-control sm:max-w-72",
              "border bg-surface px-3 py-2 shadow-overlay",
            )}
            style={
              index < series.length / 2
                ? { left: withinChart((index + 1) / series.length) }
                : { right: withinChart(1 - index / series.length) }
            }
          >
            <p>{when}</p>
            <p className="font-semibold text-body text-ink">{count}</p>
            {parts.toReversed().map(({ key, label, color, clicks }) => (
              <p key={key} className="mt-0.5 flex items-center gap-1.5 text-ink-muted">
                <Swatch color={color} />
                <bdi className="truncate">{label}</bdi>
                <span className="ms-auto ps-3 font-medium text-ink">{formatCount(clicks)}</span>
              </p>
            ))}
          </div>
        )}
      </div>
      <TimeAxis series={series} period={period} />
    </div>
  );
}

function TimeAxis({ series, period }: Pick<Props, "series" | "period">) {
  const step = series.length <= 12 ? 1 : Math.round(series.length / 6);
  const ticks = series
    .map(({ start }, index) => ({ start, index }))
    .filter(({ index }) => index % step === Math.floor(step / 2));
  return (
    <div aria-hidden className="relative col-start-2 h-4.5">
      {ticks.map(({ start, index }) => (
        <span
          key={start}
          className="absolute -translate-x-1/2 whitespace-nowrap max-sm:even:hidden"
          style={{ left: percent((index + 0.5) / series.length) }}
        >
          {formatBucket(start, period, "axis")}
        </span>
      ))}
    </div>
  );
}
