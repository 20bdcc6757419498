import { createContext, type ReactNode, use, useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { showToast } from "@/components/toasts";
import { failureOf } from "@/lib/api/use-submit";
import { type Question, type Task, taskValues } from "./task";
import { TaskDialog } from "./task-dialog";

type Start = (task: Task, opener: HTMLElement | null) => Promise<void>;
type Asking = { task: Task; question: Question; finalFocus: () => HTMLElement | null | undefined };

const StartContext = createContext<Start>(() => Promise.reject(new Error("a task needs a TaskHost")));

export const useStartTask = () => use(StartContext);

/** Runs tasks. Their dialog lives here, because a task often takes away the row that started it. */
export function TaskHost({ children }: { children: ReactNode }) {
  const client = useClient();
  const [asking, setAsking] = useState<Asking>();

  const start: Start = async (task, opener) => {
    if (task.ask) {
      const heading = opener?.closest("section")?.querySelector("h2");
      setAsking({ task, question: task.ask, finalFocus: () => (opener?.isConnected ? opener : heading) });
      return;
    }
    const failure = failureOf(await task.run(client, taskValues()));
    if (failure) showToast("That did not work", failure);
    else showToast(task.done, task.advice);
  };

  return (
    <StartContext value={start}>
      {children}
      {asking && <TaskDialog {...asking} onClose={() => setAsking(undefined)} />}
    </StartContext>
  );
}

type ButtonProps = {
  task: Task;
  /** Tells one row's button from the next for screen readers. */
  subject?: string;
  /** For the one action of a section, rather than of a row. */
  primary?: boolean;
  children: string;
};

export function TaskButton({ task, subject, primary, children }: ButtonProps) {
  const start = useStartTask();
  const [busy, setBusy] = useState(false);

  async function press(button: HTMLElement) {
    setBusy(true);
    await start(task, button);
    setBusy(false);
  }

  return (
    <Button
      variant={primary ? "primary" : "secondary"}
      size={primary ? "medium" : "small"}
      aria-label={subject && `${children}: ${subject}`}
      busy={busy}
      onClick={(event) => press(event.currentTarget)}
    >
      {children}
    </Button>
  );
}
