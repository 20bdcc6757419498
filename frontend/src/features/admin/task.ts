import type { Client, CombinedError } from "urql";

export type TaskField = {
  /** The argument's name, by which the server's complaints find their field. */
  name: "host" | "reason" | "note" | "rootUrl" | "notFoundUrl";
  label: string;
  hint?: string;
  initial?: string;
  required?: boolean;
};

export type TaskValues = Record<TaskField["name"], string>;

/** What was entered in a task's dialog. A field that it does not have is empty. */
export function taskValues(entered = new FormData()): TaskValues {
  const text = (name: TaskField["name"]) => String(entered.get(name) ?? "").trim();
  return {
    host: text("host"),
    reason: text("reason"),
    note: text("note"),
    rootUrl: text("rootUrl"),
    notFoundUrl: text("notFoundUrl"),
  };
}

type Payload = { url?: string | null; userErrors: readonly { field: string | null; message: string }[] };

/** Something that an admin can do: one mutation, and the words around it. */
export type Task = {
  /** What the dialog says. A task without one is done at once. */
  ask?: Question;
  run: (
    client: Client,
    values: TaskValues,
  ) => PromiseLike<{ data?: { payload: Payload }; error?: CombinedError }>;
  /** Reports success: in a toast, or above the link if the mutation returns one. */
  done: string;
  /** Stands under `done`. */
  advice?: string;
  onDone?: () => void;
};

export type Question = { title: string; description: string; action: string; fields?: TaskField[] };
