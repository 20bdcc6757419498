import { defineConfig } from "@playwright/test";
import { findChromium } from "./e2e/support/chromium";

export default defineConfig({
  testDir: "e2e",
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Each test has its own server. Tracing slows them by a third, so it is left to --trace on.
  fullyParallel: true,
  workers: 3,
  timeout: 120_000,
  expect: { timeout: 10_000 },
  projects: [
    { name: "sqlite", testIgnore: ["outage.spec.ts", "sign-in-again.spec.ts", "passkeys.spec.ts"] },
    // The main journeys again, the outages that SQLite cannot have, and the tests that age sessions with psql.
    {
      name: "postgres",
      testMatch:
        /\/(journey|outage|bulk|search|import|replace|analytics|admin-moderation|provider|sign-in-again|passkeys)\.spec\.ts$/,
    },
  ],
  use: {
    locale: "en-US",
    timezoneId: "Europe/Berlin",
    // Headless Chromium names itself, and the server would rightly count its clicks as a bot's.
    userAgent:
      "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36",
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: findChromium(),
      // No page lives long enough to repay the work of V8's optimising compilers.
      args: ["--disable-gpu", "--disable-quic", "--js-flags=--no-opt --no-maglev"],
    },
  },
});
