import { Link } from "@tanstack/react-router";
import { CircleCheck, Clock, HeartPulse } from "lucide-react";
import { buttonClass } from "@/components/button";
import { EmptyState } from "@/components/empty-state";
import { LoadingState } from "@/components/loading-state";
import { graphql } from "@/lib/api/graphql";
import { refreshFollowedQueries, useFollowedQuery } from "@/lib/api/use-followed-query";
import { formatCount } from "@/lib/format";
import { usePolling } from "@/lib/use-polling";
import { BrokenHosts } from "./broken-hosts";
import { BrokenLinks } from "./broken-links";
import { MovedLinks } from "./moved-links";
import { CheckedLinkFragment } from "./queries";

const HealthQuery = graphql(
  `query HealthPage {
    instance { fetches }
    healthSummary { ok broken unknown unchecked brokenHosts { host links } }
    brokenLinks(first: 25) { visitors scans link { ...CheckedLink } }
  }`,
  [CheckedLinkFragment],
);

const states = [
  { state: "broken", label: "Broken" },
  { state: "ok", label: "Working" },
  { state: "unknown", label: "Unknown" },
  { state: "unchecked", label: "Not checked" },
] as const;

type Props = { admin: boolean; onReplace: (host: string) => void };

export function Health({ admin, onReplace }: Props) {
  const [{ data, error }, reload] = useFollowedQuery({ query: HealthQuery, variables: {} });
  // A first check and a move are not in the feed.
  usePolling(async () => refreshFollowedQueries(), 60_000);
  if (!data) return <LoadingState error={error} onRetry={reload} />;

  const { healthSummary: summary, brokenLinks, instance } = data;
  // Turning fetching off clears links' broken state, so the counts would say that none is broken.
  if (!instance.fetches) return <FetchingOff admin={admin} />;

  const checked = summary.ok + summary.broken + summary.unknown > 0;
  return (
    <>
      {(checked || summary.unchecked > 0) && (
        <dl className="grid grid-cols-2 gap-3 sm:grid-cols-4">
          {states.map(({ state, label }) => (
            <div key={state} className="card px-4 py-3 sm:px-6">
              <dt className="text-ink-muted">{label}</dt>
              <dd className="text-title tabular-nums">{formatCount(summary[state])}</dd>
            </div>
          ))}
        </dl>
      )}
      {brokenLinks.length > 0 ? (
        <BrokenLinks busiest={brokenLinks} total={summary.broken} />
      ) : (
        <NothingBroken checked={checked} />
      )}
      {summary.brokenHosts.length > 0 && <BrokenHosts hosts={summary.brokenHosts} onReplace={onReplace} />}
      <MovedLinks />
    </>
  );
}

function FetchingOff({ admin }: { admin: boolean }) {
  const effect = "With fetching on, this page shows the links whose destination has died or moved.";
  return (
    <div className="card">
      <EmptyState
        icon={HeartPulse}
        title="This server does not check destinations"
        description={admin ? effect : `${effect} An admin can turn it on.`}
      >
        {admin && (
          <Link to="/admin" hash="fetching" className={buttonClass({ variant: "primary" })}>
            Set up fetching
          </Link>
        )}
      </EmptyState>
    </div>
  );
}

function NothingBroken({ checked }: { checked: boolean }) {
  return (
    <div className="card">
      <EmptyState
        icon={checked ? CircleCheck : Clock}
        title={checked ? "No broken links" : "Nothing has been checked yet"}
        description="Linnet checks your links’ destinations from time to time. One that keeps failing shows up here."
      />
    </div>
  );
}
