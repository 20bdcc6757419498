// Browsers throw when storage is blocked or full. Nothing kept there is worth failing for.

type Area = "localStorage" | "sessionStorage";

export function readStored(area: Area, key: string): string | null {
  try {
    return window[area].getItem(`linnet.${key}`);
  } catch {
    return null;
  }
}

/** Null removes the value. */
export function writeStored(area: Area, key: string, value: string | null): void {
  try {
    if (value === null) window[area].removeItem(`linnet.${key}`);
    else window[area].setItem(`linnet.${key}`, value);
  } catch {
    // The value then lasts as long as the page.
  }
}
