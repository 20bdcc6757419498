import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// The shell draws no window around each page, which makes it the fastest.
const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

export function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM || candidates.find((path) => existsSync(path));
  if (!found) throw new Error("No Chromium on PATH. Install it, or set CHROMIUM to its full path.");
  return found;
}
