import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type BrowserContext, test as base, expect } from "@playwright/test";
import { Linnet } from "./linnet";
import { freePort, listenOnLoopback } from "./loopback";
import { stopMotion } from "./motion";
import { Postgres } from "./postgres";
import { removeRoutes } from "./routes";

type Fixtures = {
  linnet: Linnet;
  /** The origin of a site that short links can really lead to. */
  destination: string;
  /** Any other console error, uncaught exception or CSP violation fails the test. */
  browserErrors: { allow: (pattern: RegExp) => void; watch: (context: BrowserContext) => void };
};

type WorkerFixtures = {
  /** Set in the project named "postgres". */
  postgres: Postgres | undefined;
};

export const test = base.extend<Fixtures, WorkerFixtures>({
  postgres: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
    async ({}, provide, worker) => {
      const postgres = worker.project.name === "postgres" ? new Postgres() : undefined;
      await provide(postgres);
      await postgres?.stop();
    },
    { scope: "worker" },
  ],

  async linnet({ postgres }, provide, info) {
    const dataDir = await mkdtemp(join(tmpdir(), "linnet-e2e-"));
    const linnet = new Linnet(await freePort(), dataDir, await postgres?.newDatabase());
    try {
      await linnet.start();
      await provide(linnet);
    } finally {
      if (info.status !== info.expectedStatus) await info.attach("server log", { body: linnet.log });
      await postgres?.resume();
      await linnet.stop().finally(() => rm(dataDir, { recursive: true }));
    }
  },

  async context({ context }, provide) {
    await stopMotion(context);
    await provide(context);
    await removeRoutes(context);
  },

  baseURL: ({ linnet }, provide) => provide(linnet.url),

  // biome-ignore lint/correctness/noEmptyPattern: as above.
  async destination({}, provide) {
    const site = await listenOnLoopback((_request, response) => {
      response.setHeader("Content-Type", "text/html");
      response.end("<!doctype html><title>Destination</title><h1>You have arrived</h1>");
    });
    await provide(`http://127.0.0.1:${site.port}`);
    await site.close();
  },

  browserErrors: [
    async ({ context }, provide) => {
      const errors: string[] = [];
      const allowed: RegExp[] = [];
      function watch(watched: BrowserContext) {
        // Chromium reports CSP violations as console errors.
        watched.on("console", (message) => {
          if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
        });
        watched.on("weberror", (event) => errors.push(String(event.error())));
      }
      watch(context);
      await provide({ allow: (pattern) => allowed.push(pattern), watch });
      expect(errors.filter((error) => !allowed.some((pattern) => pattern.test(error)))).toEqual([]);
    },
    { auto: true },
  ],
});
