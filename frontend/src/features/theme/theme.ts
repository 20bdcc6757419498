import { readStored, writeStored } from "@/lib/storage";
import { createStore } from "@/lib/store";

export type Theme = "system" | "light" | "dark";

// public/theme.js applies the same stored value before the first paint.
const stored = readStored("localStorage", "theme");

export const theme = createStore<Theme>(stored === "light" || stored === "dark" ? stored : "system");

export function chooseTheme(choice: Theme): void {
  document.documentElement.dataset.theme = choice;
  writeStored("localStorage", "theme", choice === "system" ? null : choice);
  theme.set(choice);
}
