import { Monitor, Moon, Sun } from "lucide-react";
import { readStored, writeStored } from "@/lib/storage";
import { createStore } from "@/lib/store";

type Theme = "system" | "light" | "dark";

export const themeChoices = [
  { value: "system", label: "System", icon: Monitor },
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
] as const;

// public/theme.js applies the same stored value before the first paint.
const stored = readStored("localStorage", "theme");

export const theme = createStore<Theme>(stored === "light" || stored === "dark" ? stored : "system");

/** Gives the browser's or the installed app's title bar the header's colour. index.html has one tag for each theme. */
function colourTitleBar(choice: Theme): void {
  for (const meta of document.querySelectorAll<HTMLMetaElement>("meta[name=theme-color]")) {
    if (choice === "system") meta.media = `(prefers-color-scheme: ${meta.dataset.scheme})`;
    else meta.media = choice === meta.dataset.scheme ? "all" : "not all";
  }
}

colourTitleBar(theme.get());

export function chooseTheme(choice: Theme): void {
  document.documentElement.dataset.theme = choice;
  writeStored("localStorage", "theme", choice === "system" ? null : choice);
  colourTitleBar(choice);
  theme.set(choice);
}
