import { useRef } from "react";
import { Button } from "@/components/button";
import { LoadingState } from "@/components/loading-state";
import { Notice } from "@/components/notice";
import { describeError } from "@/lib/api/errors";
import type { SocketStatus } from "@/lib/api/socket";
import type { Store } from "@/lib/store";
import { type AnalyticsSearch, activeFilters, type ChangeSearch, defaultRange } from "./analytics-search";
import { Breakdowns } from "./breakdowns";
import { DownloadButton } from "./download-button";
import { FilterChips } from "./filter-chips";
import { NoClicks } from "./no-clicks";
import { RangePicker } from "./range-picker";
import type { ReportParams, Scope } from "./report";
import { Trend } from "./trend";
import { useReport } from "./use-report";

type Props = {
  scope: Scope;
  search: AnalyticsSearch;
  onChange: ChangeSearch;
  socketStatus: Store<SocketStatus>;
  recordsCountries: boolean;
  /** Channel names by code, when the scope is a single link. */
  channels?: ReadonlyMap<string, string>;
  resetAt?: string | null;
};

export function Analytics({
  scope,
  search,
  onChange,
  socketStatus,
  recordsCountries,
  channels,
  resetAt,
}: Props) {
  const filters = Object.fromEntries(activeFilters(search).map(({ name, value }) => [name, value]));
  const params: ReportParams = { scope, range: search.range ?? defaultRange, filters };
  const { report, error, loading, refresh } = useReport(params, socketStatus, resetAt);
  const picker = useRef<HTMLInputElement>(null);

  /** For controls that unmount on their own change: moves the focus to the range picker first. */
  function changeAndRefocus(changes: AnalyticsSearch) {
    picker.current?.focus({ preventScroll: true });
    onChange(changes);
  }

  return (
    <div className="flex flex-col gap-4">
      <div className="flex items-center justify-between gap-2">
        <RangePicker
          ref={picker}
          value={params.range}
          onChange={(range) => onChange({ range: range === defaultRange ? undefined : range })}
        />
        <DownloadButton params={params} />
      </div>
      <FilterChips filters={filters} report={report} onRemove={changeAndRefocus} />
      {report && error && (
        <div className="flex items-center gap-3 *:first:flex-1">
          <Notice tone="danger">These figures are not current. {describeError(error)}</Notice>
          <Button onClick={refresh}>Try again</Button>
        </div>
      )}
      {report ? (
        <div
          aria-busy={loading}
          className="flex flex-col gap-4 transition-opacity aria-busy:opacity-60 aria-busy:delay-200"
        >
          <Trend
            report={report}
            metric={search.show === "bots" ? "botClicks" : "clicks"}
            onMetric={(metric) => onChange({ show: metric === "clicks" ? undefined : "bots" })}
            empty={
              report.current.clicks + report.current.botClicks === 0 && (
                <NoClicks params={report.params} onChange={changeAndRefocus} />
              )
            }
          />
          <Breakdowns
            report={report}
            search={search}
            onChange={onChange}
            channels={channels}
            recordsCountries={recordsCountries}
          />
        </div>
      ) : (
        <div className="card min-h-96">
          <LoadingState error={error} onRetry={refresh} />
        </div>
      )}
    </div>
  );
}
