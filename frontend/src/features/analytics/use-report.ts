import { useEffect, useEffectEvent, useRef, useState } from "react";
import { type CombinedError, useClient } from "urql";
import { graphql } from "@/lib/api/graphql";
import type { SocketStatus } from "@/lib/api/socket";
import { useCatchUp } from "@/lib/api/use-resync";
import type { Store } from "@/lib/store";
import { quarterHour } from "./ranges";
import { createRefresher } from "./refresher";
import { loadReport, type Question, type Report } from "./report";

const ChangesSubscription = graphql(`
  subscription AnalyticsChanges($linkIds: [ID!]) {
    linkClicks(linkIds: $linkIds) { linkId clicks botClicks resetAt }
  }
`);

const sharesOnScreen = 50;

type State = { asked?: string; report?: Report; error?: CombinedError };

/** The live answer to a question. Until it comes, or if it fails, the report before stays. */
export function useReport(question: Question, socketStatus: Store<SocketStatus>, resetAt?: string | null) {
  const client = useClient();
  const [state, setState] = useState<State>({});
  const refresher = useRef<ReturnType<typeof createRefresher>>(null);
  const asked = JSON.stringify([question, resetAt]);
  const { linkId } = question.scope;
  const load = useEffectEvent(() => loadReport(client, question, sharesOnScreen));
  const refresh = () => refresher.current?.refresh();

  useEffect(() => {
    let wanted = true;
    const current = createRefresher(async () => {
      const { report, error } = await load();
      if (wanted) setState((earlier) => ({ asked, report: report ?? earlier.report, error }));
    });
    refresher.current = current;
    current.refresh();
    return () => {
      wanted = false;
      current.stop();
    };
  }, [asked]);

  useEffect(() => {
    // A hidden tab catches up when it is shown.
    const changed = () => document.hidden || refresher.current?.refresh();
    const changes = client
      .subscription(ChangesSubscription, { linkIds: linkId ? [linkId] : undefined })
      .subscribe(changed);
    // The range moves on, with or without clicks.
    const clock = setInterval(changed, quarterHour);
    return () => {
      changes.unsubscribe();
      clearInterval(clock);
    };
  }, [client, linkId]);

  useCatchUp(socketStatus, refresh);

  const loading = state.asked !== asked;
  return { report: state.report, error: loading ? undefined : state.error, loading, refresh };
}
