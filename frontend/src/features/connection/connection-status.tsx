import { WifiOff } from "lucide-react";
import { useSyncExternalStore } from "react";
import { useSubscription } from "urql";
import { Badge } from "@/components/badge";
import { graphql } from "@/lib/api/graphql";
import { outage } from "@/lib/api/outage";
import type { SocketStatus } from "@/lib/api/socket";
import type { Store } from "@/lib/store";

// Subscribes to no links. It only keeps the socket open on screens without live counts.
const PresenceSubscription = graphql(`subscription Presence { linkClicks(linkIds: []) { linkId } }`);

/** Says whether the counts on the page are live. */
export function ConnectionStatus({ store }: { store: Store<SocketStatus> }) {
  useSubscription({ query: PresenceSubscription });
  const status = useSyncExternalStore(store.subscribe, store.get);
  // The socket stays open while the database is down, but the counts do not update.
  const databaseDown = useSyncExternalStore(outage.databaseDown.subscribe, outage.databaseDown.get);
  return (
    <span role="status" aria-label="Connection" className="flex shrink-0 sm:me-1">
      {status === "live" && !databaseDown && (
        <span className="flex items-center gap-1.5 text-caption text-ink-muted max-sm:sr-only">
          <span className="size-1.5 rounded-full bg-success" />
          Live
        </span>
      )}
      {status === "reconnecting" && (
        <Badge tone="warning">
          <WifiOff className="size-3.5" />
          <span className="max-lg:sr-only">Reconnecting</span>
        </Badge>
      )}
    </span>
  );
}
