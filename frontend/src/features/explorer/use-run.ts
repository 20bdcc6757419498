import { useEffect, useRef, useState } from "react";
import { listen, post, type Request } from "./transport";

export type Run = {
  phase: "idle" | "waiting" | "listening";
  status: string;
  /** Newest first. A subscription has many. */
  messages: { id: number; text: string }[];
};

const keptMessages = 50;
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
  const [run, setRun] = useState<Run>({ phase: "idle", status: "", messages: [] });
  const active = useRef<AbortController>(undefined);
  useEffect(() => () => active.current?.abort(), []);

  async function start(request: Request, subscription: boolean, authorization?: string) {
    active.current?.abort();
    active.current = new AbortController();
    const { signal } = active.current;
    const update = (change: Partial<Run>) => {
      if (!signal.aborted) setRun((earlier) => ({ ...earlier, ...change }));
    };
    update({ phase: "waiting", status: "Running", messages: [] });

    if (subscription) {
      let messages: Run["messages"] = [];
      let id = 0;
      return listen(request, authorization, signal, {
        onOpen: () => update({ phase: "listening", status: "Listening, newest first" }),
        onMessage(message) {
          messages = [{ id: id++, text: pretty(message) }, ...messages].slice(0, keptMessages);
          update({ messages });
        },
        onEnd: (status) => update({ phase: "idle", status }),
      });
    }

    const began = performance.now();
    try {
      const response = await post(request, authorization, signal);
      const text = prettyBody(await response.text());
      const status = `HTTP ${response.status} in ${Math.round(performance.now() - began)} ms`;
      update({ phase: "idle", status, messages: [{ id: 0, text }] });
    } catch {
      update({ phase: "idle", status: "The server cannot be reached" });
    }
  }

  function stop() {
    active.current?.abort();
    setRun((earlier) => ({ ...earlier, phase: "idle", status: "Stopped" }));
  }

  return { run, start, stop };
}
