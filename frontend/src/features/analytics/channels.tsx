import { classNames } from "@/lib/class-names";
import { formatCount } from "@/lib/format";
import { dimensions, shareLabel } from "./dimensions";
import { formatPercent } from "./number-format";
import { Panel } from "./panel";
import type { Report } from "./report";

type Props = {
  report: Report;
  /** The link's channels. They are listed even with no clicks, because that is useful to know. */
  known: string[];
  chosen?: string;
  onChoose: (value: string | undefined) => void;
};

export function Channels({ report, known, chosen, onChoose }: Props) {
  const { channel: counted, clicks: total } = report.current;
  const complete = report.params.filters.channel === undefined && !counted.some(({ other }) => other);
  const withoutClicks = complete ? known.filter((name) => !counted.some(({ value }) => value === name)) : [];
  const named = [
    ...counted.filter(({ value }) => value !== null),
    ...withoutClicks.map((name) => ({ value: name, label: name, other: false, clicks: 0 })),
  ];
  if (named.length === 0 && chosen === undefined) return null;

  return (
    <Panel title={dimensions.channel.many} className="col-span-full">
      <ul className="grid grid-cols-[repeat(auto-fit,minmax(8.5rem,1fr))] gap-2 sm:px-2 sm:pb-2">
        {[...named, ...counted.filter(({ value }) => value === null)].map((share) => {
          const value = share.value ?? "";
          const label = shareLabel("channel", share);
          const pressed = !share.other && value === chosen;
          return (
            <li key={share.other ? "other" : `=${value}`}>
              <button
                type="button"
                aria-pressed={pressed}
                disabled={share.other}
                className={classNames(
                  "flex w-full flex-col rounded-control border p-3 text-start",
                  "enabled:hover:bg-canvas aria-pressed:border-accent",
                )}
                onClick={() => onChoose(pressed ? undefined : value)}
              >
                <span title={label} className="w-full truncate font-medium text-ink-muted">
                  <bdi>{label}</bdi>
                </span>{" "}
                <span className="mt-0.5 flex w-full items-baseline justify-between gap-2 tabular-nums">
                  <span className="text-heading">{formatCount(share.clicks)}</span>{" "}
                  <span className="text-caption text-ink-muted">{formatPercent(share.clicks, total)}</span>
                </span>
                <span className="mt-2 flex h-1.5 w-full overflow-hidden rounded-full bg-sunken">
                  <span
                    className={share.value ? "rounded-full bg-accent" : "rounded-full bg-track"}
                    style={{ width: `${(share.clicks / Math.max(1, total)) * 100}%` }}
                  />
                </span>
              </button>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
