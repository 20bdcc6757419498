import { WifiOff } from "lucide-react";
import { useSyncExternalStore } from "react";
import { Badge } from "@/components/badge";
import type { SocketStatus } from "@/lib/api/socket";
import type { Store } from "@/lib/store";

/** Says whether the counts on the page are live. */
export function ConnectionStatus({ store }: { store: Store<SocketStatus> }) {
  const status = useSyncExternalStore(store.subscribe, store.get);
  return (
    <span role="status" aria-label="Connection" className="flex">
      {status === "live" && (
        <span className="flex items-center gap-1.5 text-caption text-ink-muted">
          <span className="size-1.5 rounded-full bg-success" />
          Live
        </span>
      )}
      {status === "reconnecting" && (
        <Badge tone="warning">
          <WifiOff className="size-3.5" />
          Reconnecting
        </Badge>
      )}
    </span>
  );
}
