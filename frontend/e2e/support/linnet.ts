import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";

const run = promisify(execFile);

const binary = resolve(import.meta.dirname, "../..", process.env.LINNET_BIN || "../bin/linnet");

// The developer's own settings must not point a test at a real database.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("LINNET_")));

/** The real binary. It keeps its address and data from one start to the next. */
export class Linnet {
  readonly url: string;
  readonly dataDir: string;
  log = "";
  readonly #args: string[];
  readonly #storageArgs: string[];
  readonly #databaseUrl?: string;
  #child?: ChildProcess;

  constructor(port: number, dataDir: string, databaseUrl?: string) {
    this.url = `http://127.0.0.1:${port}`;
    this.dataDir = dataDir;
    this.#databaseUrl = databaseUrl;
    this.#storageArgs = ["--data-dir", dataDir, ...(databaseUrl ? ["--database-url", databaseUrl] : [])];
    this.#args = ["serve", "--listen", `127.0.0.1:${port}`, ...this.#storageArgs];
  }

  async start(settings: Record<string, string> = {}): Promise<void> {
    const child = spawn(binary, this.#args, {
      env: { ...env, GOGC: "400", LINNET_STOP_DELAY: "0s", ...settings },
      stdio: ["ignore", "pipe", "pipe"],
    });
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        this.log += chunk;
      });
    }
    await once(child, "spawn");
    this.#child = child;
    await expect.poll(() => this.#ready(child), { timeout: 20_000, intervals: [50] }).toBe(true);
  }

  async stop(): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    if (!child) return;
    if (child.exitCode === null && child.signalCode === null) {
      const force = setTimeout(() => child.kill("SIGKILL"), 20_000);
      child.kill("SIGTERM");
      await once(child, "exit");
      clearTimeout(force);
    }
    expect(child.exitCode, "Linnet stops cleanly").toBe(0);
  }

  async restart(settings?: Record<string, string>): Promise<void> {
    await this.stop();
    await this.start(settings);
  }

  /** Makes the operator's link for an account. */
  async signInLink(username: string): Promise<string> {
    const { stdout } = await run(binary, ["user", "sign-in-link", ...this.#storageArgs, username], {
      env: { ...env, LINNET_PUBLIC_URL: this.url },
    });
    return /http\S+/.exec(stdout)?.[0] ?? stdout;
  }

  /** For states that only time would bring about. It needs the project named "postgres". */
  async runSql(statement: string): Promise<void> {
    if (!this.#databaseUrl) throw new Error("runSql needs PostgreSQL.");
    await run("psql", ["--no-psqlrc", "--command", statement, this.#databaseUrl]);
  }

  async #ready(child: ChildProcess): Promise<boolean> {
    if (child.exitCode !== null) throw new Error(`Linnet exited at start:\n${this.log}`);
    const response = await fetch(`${this.url}/-/ready`).catch(() => undefined);
    return response?.status === 200;
  }
}
