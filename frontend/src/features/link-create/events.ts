import { createMailbox } from "@/lib/event-emitter";

/** Moves the focus to the form, and puts what is given into it. */
export const createRequests = createMailbox<{ url?: string; title?: string }>();
