import { useEffect, useEffectEvent } from "react";

type Emitter<T> = { pending: T[]; listener?: (message: T) => void };

/** An emitter with one listener. If the listener has not mounted yet, the latest message is kept for it. */
export function createEmitter<T>(): Emitter<T> {
  return { pending: [] };
}

export function emit<T>(emitter: Emitter<T>, message: T): void {
  if (emitter.listener) emitter.listener(message);
  else emitter.pending = [message];
}

export function useEmitter<T>(emitter: Emitter<T>, onMessage: (message: T) => void): void {
  const handle = useEffectEvent(onMessage);
  useEffect(() => {
    emitter.listener = (message) => handle(message);
    for (const message of emitter.pending.splice(0)) handle(message);
    return () => {
      emitter.listener = undefined;
    };
  }, [emitter]);
}
