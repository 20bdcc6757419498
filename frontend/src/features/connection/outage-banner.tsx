import { Hourglass } from "lucide-react";
import { useSyncExternalStore } from "react";
import { outage } from "@/lib/api/outage";

/** Shown above every screen while the database is down, even one that failed to load. */
export function OutageBanner() {
  const databaseDown = useSyncExternalStore(outage.databaseDown.subscribe, outage.databaseDown.get);
  return (
    <div aria-live="polite" className="sticky top-0 z-30">
      {databaseDown && (
        <section aria-label="Outage" className="border-b bg-warning-soft text-warning">
          <div className="page-width flex gap-2.5 py-2.5">
            <Hourglass className="mt-0.5 size-4 shrink-0" />
            <p>
              <strong className="font-semibold">The database is down.</strong> Links in use keep redirecting
              and their clicks are kept, but changes must wait. This page will carry on by itself.
            </p>
          </div>
        </section>
      )}
    </div>
  );
}
