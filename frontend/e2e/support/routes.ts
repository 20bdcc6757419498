import type { BrowserContext } from "@playwright/test";

/**
 * Call it before a context closes. The app sends requests at any time, so a test's route handler may still be busy
 * with one, and would fail the finished test when its page goes.
 */
export async function removeRoutes(context: BrowserContext) {
  await Promise.all(context.pages().map((page) => page.unrouteAll({ behavior: "ignoreErrors" })));
}
