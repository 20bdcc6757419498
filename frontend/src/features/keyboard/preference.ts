import { readStored, writeStored } from "@/lib/storage";
import { createStore } from "@/lib/store";

/** Speech input types letters by accident, so shortcuts of one key can be switched off. */
export const singleKeys = createStore(readStored("localStorage", "single-keys") !== "off");

export function allowSingleKeys(allowed: boolean): void {
  singleKeys.set(allowed);
  writeStored("localStorage", "single-keys", allowed ? null : "off");
}
