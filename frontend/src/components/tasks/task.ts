import type { ComponentType, FocusEventHandler, ReactNode } from "react";
import type { Client, CombinedError } from "urql";

export type TaskField = {
  /** The mutation argument's name, which matches the server's user errors to this field. */
  name:
    | "address"
    | "host"
    | "name"
    | "reason"
    | "note"
    | "rootUrl"
    | "notFoundUrl"
    | "passOnUrl"
    | "shortUrl"
    | "url";
  label: string;
  type?: "email";
  hint?: string;
  initial?: string;
  required?: boolean;
  onFocus?: FocusEventHandler<HTMLInputElement>;
};

/** The further values come from inputs in a dialog's `children` or `Preview`. */
type TaskValues = Record<TaskField["name"] | "workspaceId" | "userId" | "linkId" | "acceptWarning", string>;

/** The values entered in a task's dialog. Fields that the dialog lacks are empty strings. */
export function taskValues(entered = new FormData()): TaskValues {
  const text = (name: keyof TaskValues) => String(entered.get(name) ?? "").trim();
  return {
    address: text("address"),
    host: text("host"),
    name: text("name"),
    reason: text("reason"),
    note: text("note"),
    rootUrl: text("rootUrl"),
    notFoundUrl: text("notFoundUrl"),
    passOnUrl: text("passOnUrl"),
    shortUrl: text("shortUrl"),
    url: text("url"),
    workspaceId: text("workspaceId"),
    userId: text("userId"),
    linkId: text("linkId"),
    acceptWarning: text("acceptWarning"),
  };
}

type Payload = { url?: string | null; userErrors: readonly { field: string | null; message: string }[] };

/** An action in a list: one mutation, with the text of its dialog and its success message. */
export type Task = {
  /** The confirmation dialog. A task without one runs immediately. */
  dialog?: TaskDialogContent;
  run: (
    client: Client,
    values: TaskValues,
  ) => PromiseLike<{ data?: { payload: Payload }; error?: CombinedError }>;
  /** Names what was changed. Shown in a toast, or as the dialog's title if the mutation returns a URL. */
  successMessage: string | ((values: TaskValues) => string);
  /** Shown below `successMessage`. */
  successDetail?: string;
  /** Set if the mutation returns a URL that is shown only once. The dialog then cannot be closed before it arrives. */
  returnsSecret?: boolean;
  /** Keeps the task's button busy until its row has gone, because a second press could only fail. */
  removesRow?: boolean;
  onDone?: () => void;
};

export function successMessageOf({ successMessage }: Task, values: TaskValues): string {
  return typeof successMessage === "string" ? successMessage : successMessage(values);
}

export type TaskDialogContent = {
  title: string;
  description: string;
  submitLabel: string;
  fields?: TaskField[];
  /** Shown below the fields. */
  children?: ReactNode;
  /** Values that `Preview` needs, and that no field asks for. */
  given?: Partial<TaskValues>;
  /** Says what the task would do with the values entered so far, and may ask for more. */
  Preview?: ComponentType<TaskPreviewProps>;
};

export type TaskPreviewProps = {
  values: TaskValues;
  /** Renders the dialog's buttons, which wait while the preview is pending. */
  children: (pending: boolean) => ReactNode;
};
