const rest = 1_000;

/** Analytics trail the totals: by a second when the server is quiet, and by up to a minute under load. */
const echoes = [1_500, 10_000, 65_000];

/** Runs `load` when asked: never twice at a time, with a rest between runs, and again a little later. */
export function createRefresher(load: () => Promise<void>) {
  let busy = false;
  let wanted = false;
  let stopped = false;
  let echoTimers: ReturnType<typeof setTimeout>[] = [];

  async function run() {
    wanted = busy;
    if (busy || stopped) return;
    busy = true;
    const started = Date.now();
    try {
      await load();
    } finally {
      // A server that is slow to answer gets a longer rest.
      setTimeout(wake, Math.max(rest, 2 * (Date.now() - started)));
    }
  }

  function wake() {
    busy = false;
    if (wanted) void run();
  }

  return {
    refresh() {
      echoTimers.forEach(clearTimeout);
      echoTimers = echoes.map((delay) => setTimeout(run, delay));
      void run();
    },
    stop() {
      stopped = true;
      echoTimers.forEach(clearTimeout);
    },
  };
}
