import { createMailbox } from "@/lib/mailbox";

/** Moves the focus to the form, and puts what is given into it. */
export const createRequests = createMailbox<{ url?: string; title?: string }>();
