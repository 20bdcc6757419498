import { createEmitter } from "@/lib/event-emitter";

/** Focuses the create form, and fills in the given values. */
export const createFormEvents = createEmitter<{ url?: string; title?: string }>();
