import { createEmitter } from "@/lib/event-emitter";

export const searchFieldEvents = createEmitter<"focus">();
export const listEvents = createEmitter<"reload" | "next-row" | "previous-row">();
