import type { Client, CombinedError } from "urql";

export type TaskField = {
  /** The argument's name, by which the server's complaints find their field. */
  name: "host" | "reason" | "note";
  label: string;
  hint?: string;
  initial?: string;
  required?: boolean;
};

export type TaskValues = Record<TaskField["name"], string>;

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
