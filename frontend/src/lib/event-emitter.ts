import { useEffect, useEffectEvent } from "react";

type Mailbox<T> = { waiting: T[]; receiver?: (message: T) => void };

/** Carries a message to a component, which may be on a page that is still loading. */
export function createMailbox<T>(): Mailbox<T> {
  return { waiting: [] };
}

export function send<T>(mailbox: Mailbox<T>, message: T): void {
  if (mailbox.receiver) mailbox.receiver(message);
  else mailbox.waiting = [message];
}

export function useMailbox<T>(mailbox: Mailbox<T>, onMessage: (message: T) => void): void {
  const receive = useEffectEvent(onMessage);
  useEffect(() => {
    mailbox.receiver = (message) => receive(message);
    for (const message of mailbox.waiting.splice(0)) receive(message);
    return () => {
      mailbox.receiver = undefined;
    };
  }, [mailbox]);
}
