import { readStored, writeStored } from "@/lib/storage";
import { createStore } from "@/lib/store";

/** Single-key shortcuts can be switched off, because speech input triggers them by accident. */
export const singleKeyShortcuts = createStore(readStored("localStorage", "single-keys") !== "off");

export function setSingleKeyShortcuts(allowed: boolean): void {
  singleKeyShortcuts.set(allowed);
  writeStored("localStorage", "single-keys", allowed ? null : "off");
}
