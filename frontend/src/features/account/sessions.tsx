import { MonitorSmartphone } from "lucide-react";
import { useState } from "react";
import { useClient, useQuery } from "urql";
import { Badge } from "@/components/badge";
import { Button } from "@/components/button";
import { LoadingState } from "@/components/loading-state";
import { RelativeTime } from "@/components/relative-time";
import { focusSection, Section, SectionRows } from "@/components/section";
import { showToast } from "@/components/toasts";
import { graphql } from "@/lib/api/graphql";
import { errorMessageOf } from "@/lib/api/use-submit";
import { classNames } from "@/lib/class-names";
import { useNow } from "@/lib/use-now";

const SessionsQuery = graphql(`
  query Sessions {
    sessions { id client current createdAt lastUsedAt }
  }
`);

const EndSessionMutation = graphql(`
  mutation EndSession($id: ID!) {
    payload: sessionEnd(id: $id) { userErrors { field message } }
  }
`);

export function Sessions() {
  const now = useNow();
  const [{ data, error }, reload] = useQuery({ query: SessionsQuery, requestPolicy: "cache-and-network" });

  return (
    <Section title="Sessions" description="Where you are signed in. A session lasts 30 days.">
      {data && !error ? (
        <SectionRows>
          {data.sessions.map((session) => (
            <li key={session.id} className="flex items-center gap-3">
              <span
                className={classNames(
                  "grid size-9 shrink-0 place-items-center rounded-control bg-sunken",
                  "text-ink-muted max-sm:hidden",
                )}
              >
                <MonitorSmartphone className="size-4" />
              </span>
              <div id={`session-${session.id}`} className="min-w-0 flex-1">
                <p className="truncate font-medium">{session.client ?? "Unknown browser or program"}</p>
                <p className="text-caption text-ink-subtle">
                  Signed in <RelativeTime instant={session.createdAt} now={now} />
                  {session.lastUsedAt && !session.current && (
                    <>
                      , last used <RelativeTime instant={session.lastUsedAt} now={now} />
                    </>
                  )}
                </p>
              </div>
              {session.current ? <Badge tone="accent">This session</Badge> : <EndButton id={session.id} />}
            </li>
          ))}
        </SectionRows>
      ) : (
        <LoadingState error={error} onRetry={reload} />
      )}
    </Section>
  );
}

/** It stays busy until its row has gone, because a second press could only fail. */
function EndButton({ id }: { id: string }) {
  const client = useClient();
  const [busy, setBusy] = useState(false);

  async function end(button: Element) {
    focusSection(button);
    setBusy(true);
    const failure = errorMessageOf(await client.mutation(EndSessionMutation, { id }));
    if (!failure) return;
    setBusy(false);
    showToast("Could not end the session", failure);
  }

  return (
    <Button
      size="small"
      aria-describedby={`session-${id}`}
      busy={busy}
      onClick={(event) => end(event.currentTarget)}
    >
      End session
    </Button>
  );
}
