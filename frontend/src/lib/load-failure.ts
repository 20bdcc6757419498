/**
 * Why a script did not load:
 * - `network`: another attempt may work.
 * - `upgraded`: the server has another version of the app, and this version's scripts are gone.
 * - `repeated`: the server answers, but a retry failed. Some browsers remember a failed script until a reload.
 */
export type LoadFailure = "network" | "upgraded" | "repeated";

export async function diagnoseLoadFailure(wasRetry: boolean): Promise<LoadFailure> {
  const served = await fetchServedEntry().catch(() => undefined);
  // A reload without a server would replace the app with the browser's error page.
  if (!served) return "network";
  if (served !== entryOf(document)) return "upgraded";
  return wasRetry ? "repeated" : "network";
}

async function fetchServedEntry() {
  const response = await fetch(document.baseURI, { cache: "no-store", signal: AbortSignal.timeout(5_000) });
  return entryOf(new DOMParser().parseFromString(await response.text(), "text/html"));
}

/** The name of the first script holds a hash, which changes whenever any other script does. */
function entryOf(page: Document) {
  return page.querySelector("script[type=module][src*='assets/']")?.getAttribute("src");
}
