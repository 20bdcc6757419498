const minPause = 1_000;

/** Analytics lag behind the totals: by a second on a quiet server, and by up to a minute under load. */
const followUpDelays = [1_500, 10_000, 65_000];

/** Throttles `load`: one run at a time, a pause between runs, and follow-up runs after each refresh. */
export function createRefresher(load: () => Promise<void>) {
  let busy = false;
  let queued = false;
  let stopped = false;
  let followUpTimers: ReturnType<typeof setTimeout>[] = [];

  async function run() {
    queued = busy;
    if (busy || stopped) return;
    busy = true;
    const started = Date.now();
    try {
      await load();
    } finally {
      // Pause for longer when the server is slow.
      setTimeout(endPause, Math.max(minPause, 2 * (Date.now() - started)));
    }
  }

  function endPause() {
    busy = false;
    if (queued) void run();
  }

  return {
    refresh() {
      followUpTimers.forEach(clearTimeout);
      followUpTimers = followUpDelays.map((delay) => setTimeout(run, delay));
      void run();
    },
    stop() {
      stopped = true;
      followUpTimers.forEach(clearTimeout);
    },
  };
}
