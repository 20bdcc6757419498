import { createMailbox } from "@/lib/mailbox";

export const searchRequests = createMailbox<"focus">();
export const listRequests = createMailbox<"reload">();
