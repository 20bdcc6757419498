import { createEmitter } from "@/lib/event-emitter";

/** What a paste, the bookmarklet or the share sheet brings. A share may have its URL in `text`. */
export type Incoming = { url?: string; title?: string; text?: string };

/** Focuses the create form, and fills it with the given values or from the link with the id `duplicate`. */
export const createFormEvents = createEmitter<Incoming & { duplicate?: string }>();
