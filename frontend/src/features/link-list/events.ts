import { createMailbox } from "@/lib/event-emitter";

export const searchRequests = createMailbox<"focus">();
export const listRequests = createMailbox<"reload">();
