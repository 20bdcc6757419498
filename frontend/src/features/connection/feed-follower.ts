import { backoff } from "@/lib/api/backoff";
import type { Refresh } from "@/lib/api/use-followed-query";

/** The events of one change arrive within this many milliseconds, and share a refresh. */
const batchDelay = 150;
/** With more events than this between two refreshes, reloading is cheaper than reading them. */
const burstSize = 100;
/** After this long without a refresh, earlier bursts and failures no longer slow the next one. */
const backoffResetTime = 10_000;

type Feed = {
  /** Resolves to undefined if the server cannot say. */
  latestCursor: () => Promise<string | undefined>;
  /** Returns a function that leaves. `onEnd` is called if the server ends it, as for an expired cursor. */
  subscribe: (after: string, onEvent: (linkId: string) => void, onEnd: () => void) => () => void;
  refresh: Refresh;
};

/**
 * Refreshes the screen when the feed has events: one refresh at a time, with pauses. Whenever events are skipped, it
 * takes the latest cursor, refreshes everything, and subscribes from that cursor, so no change falls in between.
 */
export function createFollower(feed: Feed) {
  let active = false;
  let leave: (() => void) | undefined;
  let linkIds: string[] = [];
  let busy = false;
  let backoffSteps = 0;
  let notBefore = 0;

  function join(cursor: string) {
    leave = feed.subscribe(cursor, onEvent, fallBehind);
  }

  function unsubscribe() {
    leave?.();
    leave = undefined;
  }

  function onEvent(linkId: string) {
    linkIds.push(linkId);
    if (linkIds.length > burstSize) fallBehind();
    else schedule();
  }

  function fallBehind() {
    unsubscribe();
    backoffSteps = Date.now() - notBefore > backoffResetTime ? 1 : backoffSteps + 1;
    notBefore = Math.max(notBefore, Date.now() + backoff(backoffSteps));
    schedule();
  }

  function schedule() {
    if (busy || !active) return;
    busy = true;
    setTimeout(run, Math.max(batchDelay, notBefore - Date.now()));
  }

  async function catchUp() {
    const cursor = await feed.latestCursor();
    if (cursor === undefined || !(await feed.refresh())) return false;
    if (active) join(cursor);
    return true;
  }

  async function run() {
    const started = Date.now();
    if (active && started >= notBefore - batchDelay) {
      const changed = new Set(linkIds);
      linkIds = [];
      const worked = await (leave ? feed.refresh(changed) : catchUp());
      if (!worked) fallBehind();
      // A slow server gets longer pauses.
      const pause = Math.min(Math.max(1_000, 3 * (Date.now() - started)), backoffResetTime);
      notBefore = Math.max(notBefore, Date.now() + pause);
    }
    busy = false;
    if (!leave || linkIds.length > 0) schedule();
  }

  return {
    /** Starts or stops following. With a cursor from before the screen's data was loaded, it need not refresh. */
    setActive(wanted: boolean, cursor?: string) {
      if (wanted === active) return;
      active = wanted;
      if (!active) unsubscribe();
      else if (cursor) join(cursor);
      else schedule();
    },
  };
}
