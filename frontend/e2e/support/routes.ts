import type { BrowserContext, Page } from "@playwright/test";

/**
 * Call it before a context closes. The app sends requests at any time, so a test's route handler may still be busy
 * with one, and would fail the finished test when its page goes.
 */
export async function removeRoutes(context: BrowserContext) {
  await Promise.all(context.pages().map((page) => page.unrouteAll({ behavior: "ignoreErrors" })));
}

/** Lets the server run an operation, but keeps its answer from the page until the returned function is called. */
export async function holdAnswer(page: Page, operationName: string): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/graphql", async (route) => {
    if (route.request().postDataJSON()?.operationName !== operationName) return route.fallback();
    const response = await route.fetch();
    await released;
    await route.fulfill({ response });
  });
  return release;
}

/** Lets the server run the next request of each operation, and then fails it as a broken connection would. */
export async function loseAnswers(page: Page, ...operationNames: string[]) {
  const remaining = new Set(operationNames);
  await page.route("**/graphql", async (route) => {
    if (!remaining.delete(route.request().postDataJSON()?.operationName)) return route.fallback();
    await route.fetch();
    await route.abort();
  });
}
