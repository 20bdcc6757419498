import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

/** A real PostgreSQL on loopback, run by the same code as for the Go tests. */
export class Postgres {
  readonly #child = spawn("go", ["run", "./server/testing/pgserver"], {
    cwd: resolve(import.meta.dirname, "../../.."),
    stdio: ["pipe", "pipe", "inherit"],
  });
  readonly #answers = createInterface(this.#child.stdout)[Symbol.asyncIterator]();
  readonly #exited = once(this.#child, "exit");
  #halted = false;

  /** Returns the URL of a new, empty database. */
  newDatabase(): Promise<string> {
    return this.#send("new");
  }

  /** Ends the server as a crash would. */
  async halt(): Promise<void> {
    await this.#send("halt");
    this.#halted = true;
  }

  /** Starts the server again, if it is halted. */
  async resume(): Promise<void> {
    if (this.#halted) await this.#send("resume");
    this.#halted = false;
  }

  async stop(): Promise<void> {
    this.#child.stdin.end();
    await this.#exited;
  }

  async #send(command: string): Promise<string> {
    this.#child.stdin.write(`${command}\n`);
    const answer = await this.#answers.next();
    if (answer.done) throw new Error(`PostgreSQL failed at "${command}".`);
    return answer.value;
  }
}
