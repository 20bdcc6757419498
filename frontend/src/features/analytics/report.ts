import type { ResultOf } from "gql.tada";
import type { Client } from "urql";
import { graphql } from "@/lib/api/graphql";
import { browserZone } from "@/lib/time-fields";
import { activeFilters, type Filters } from "./analytics-search";
import { dimensions } from "./dimensions";
import { maxLayers, type StackName } from "./layers";
import { type Period, periodOf, type Range } from "./ranges";

const ShareFragment = graphql(`fragment Share on Share @_unmask { value label other clicks channel }`);

// The breakdowns share one field, as the server computes them in one pass. The map needs every country.
const ReportQuery = graphql(
  `query Report($current: AnalyticsInput!, $before: AnalyticsInput!, $first: Int!) {
    current: analytics(input: $current) {
      clicks
      visitors
      botClicks
      keptFrom
      series { start clicks botClicks }
      stack { value label other series }
      link: breakdown(by: LINK, first: $first) { ...Share }
      code: breakdown(by: CODE, first: $first) { ...Share }
      channel: breakdown(by: CHANNEL, first: $first) { ...Share }
      site: breakdown(by: SITE, first: $first) { ...Share }
      referrer: breakdown(by: REFERRER, first: $first) { ...Share }
      country: breakdown(by: COUNTRY, first: 1000) { ...Share }
      device: breakdown(by: DEVICE, first: $first) { ...Share }
      browser: breakdown(by: BROWSER, first: $first) { ...Share }
      os: breakdown(by: OS, first: $first) { ...Share }
      variant: breakdown(by: VARIANT, first: $first) { ...Share }
      rule: breakdown(by: RULE, first: $first) { ...Share }
      bot: breakdown(by: BOT, first: $first) { ...Share }
    }
    before: analytics(input: $before) { clicks botClicks }
    instance { countsVisitors }
  }`,
  [ShareFragment],
);

export type Share = ResultOf<typeof ShareFragment>;
export type Report = ResultOf<typeof ReportQuery> & { params: ReportParams; period: Period };
export type Bucket = Report["current"]["series"][number];
export type Metric = "clicks" | "botClicks";

/** With neither field set, the scope is all of the workspace's links. */
export type Scope = { linkId?: string; tag?: string };
export type ReportParams = { scope: Scope; range: Range; filters: Filters; stack?: StackName };

/** Fetches a fresh report, with up to `first` rows in each breakdown. */
export async function loadReport(client: Client, params: ReportParams, first: number) {
  const period = periodOf(params.range, new Date());
  const stack = params.stack && { by: dimensions[params.stack].by, first: maxLayers };
  const common = {
    ...params.scope,
    interval: period.interval,
    timeZone: browserZone,
    filters: activeFilters(params.filters).map(({ name, value }) => ({
      by: dimensions[name].by,
      value: value || null,
    })),
  };
  const { data, error } = await client.query(
    ReportQuery,
    { current: { ...common, ...period.current, stack }, before: { ...common, ...period.before }, first },
    { requestPolicy: "network-only" },
  );
  const report: Report | undefined = data && !error ? { ...data, params, period } : undefined;
  return { report, error };
}
