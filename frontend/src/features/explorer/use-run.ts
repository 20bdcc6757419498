import { useEffect, useRef, useState } from "react";
import { listen, post, type Request } from "./transport";

export type Run = {
  state: "idle" | "waiting" | "listening";
  status: string;
  /** Newest first. A subscription has many. */
  messages: { id: number; text: string }[];
};

const maxMessages = 50;
const pretty = (value: unknown) => JSON.stringify(value, null, 2);

function prettyBody(body: string): string {
  try {
    return pretty(JSON.parse(body));
  } catch {
    return body;
  }
}

/** Runs one operation at a time: a new one stops the one before. */
export function useRun() {
  const [run, setRun] = useState<Run>({ state: "idle", status: "", messages: [] });
  const active = useRef<AbortController>(undefined);
  useEffect(() => () => active.current?.abort(), []);

  async function start(request: Request, subscription: boolean, authorization?: string) {
    active.current?.abort();
    active.current = new AbortController();
    const { signal } = active.current;
    const update = (change: Partial<Run>) => {
      if (!signal.aborted) setRun((earlier) => ({ ...earlier, ...change }));
    };
    update({ state: "waiting", status: "Running", messages: [] });

    if (subscription) {
      let messages: Run["messages"] = [];
      let id = 0;
      return listen(request, authorization, signal, {
        onOpen: () => update({ state: "listening", status: "Listening, newest first" }),
        onMessage(message) {
          messages = [{ id, text: pretty(message) }, ...messages].slice(0, maxMessages);
          id += 1;
          update({ messages });
        },
        onEnd: (status) => update({ state: "idle", status }),
      });
    }

    const startedAt = performance.now();
    try {
      const response = await post(request, authorization, signal);
      const text = prettyBody(await response.text());
      const status = `HTTP ${response.status} in ${Math.round(performance.now() - startedAt)} ms`;
      update({ state: "idle", status, messages: [{ id: 0, text }] });
    } catch {
      update({ state: "idle", status: "The server cannot be reached" });
    }
  }

  function stop() {
    active.current?.abort();
    setRun((earlier) => ({ ...earlier, state: "idle", status: "Stopped" }));
  }

  return { run, start, stop };
}
