import type { AnalyticsSearch, ChangeSearch, FilterName } from "./analytics-search";
import { BarList } from "./bar-list";
import { Channels } from "./channels";
import { CountriesOff } from "./countries-off";
import { dimensions } from "./dimensions";
import { Panel } from "./panel";
import type { Report } from "./report";

type Props = {
  report: Report;
  search: AnalyticsSearch;
  onChange: ChangeSearch;
  channels?: ReadonlyMap<string, string>;
  recordsCountries: boolean;
};

const half = "md:col-span-3";
const third = "md:col-span-3 lg:col-span-2";

export function Breakdowns({ report, search, onChange, channels, recordsCountries }: Props) {
  const { current, params } = report;
  const overview = !params.scope.linkId;
  const firstRow = overview ? half : third;
  // Countries that were recorded before they were switched off are still shown.
  const countriesOff = !recordsCountries && current.country.every(({ value }) => value === null);

  const panel = (name: FilterName, width: string) => (
    <Panel title={dimensions[name].many} className={width}>
      {name === "country" && countriesOff ? (
        <CountriesOff />
      ) : (
        <BarList
          name={name}
          shares={current[name]}
          range={search.range}
          notes={name === "code" ? channels : undefined}
          chosen={search[name]}
          onChoose={(value) => onChange({ [name]: value })}
        />
      )}
    </Panel>
  );

  return (
    <div className="grid grid-cols-1 gap-4 md:grid-cols-6">
      {current.clicks > 0 ? (
        <>
          <Channels
            report={report}
            known={[...new Set(channels?.values())]}
            chosen={search.channel}
            onChoose={(channel) => onChange({ channel })}
          />
          {overview && panel("link", half)}
          {panel("code", firstRow)}
          {panel("referrer", firstRow)}
          {panel("country", firstRow)}
          {panel("device", third)}
          {panel("browser", third)}
          {panel("os", overview ? "md:col-span-6 lg:col-span-2" : third)}
        </>
      ) : (
        countriesOff && panel("country", "col-span-full")
      )}
      {current.botClicks > 0 && (
        <Panel
          title={dimensions.bot.many}
          note="Crawlers, link previews and prefetches. They do not count as clicks."
          className="col-span-full"
        >
          <BarList name="bot" shares={current.bot} />
        </Panel>
      )}
    </div>
  );
}
