import { createContext, type ReactNode, use, useState } from "react";
import { useClient } from "urql";
import { showToast } from "@/components/toasts";
import { errorMessageOf } from "@/lib/api/use-submit";
import { successMessageOf, type Task, type TaskDialogContent, taskValues } from "./task";
import { TaskDialog } from "./task-dialog";

/** Resolves to true if the task ran and succeeded, and to false if it failed or opened a dialog. */
type Start = (task: Task, opener: HTMLElement | null) => Promise<boolean>;
type OpenDialog = {
  task: Task;
  content: TaskDialogContent;
  finalFocus: () => HTMLElement | null | undefined;
};

const StartContext = createContext<Start>(() => Promise.reject(new Error("a task needs a TaskProvider")));

export const useStartTask = () => use(StartContext);

/** Runs tasks. It owns their dialog, because a task often removes the row that started it. */
export function TaskProvider({ children }: { children: ReactNode }) {
  const client = useClient();
  const [openDialog, setOpenDialog] = useState<OpenDialog>();

  const start: Start = async (task, opener) => {
    if (task.dialog) {
      const heading = opener?.closest("section")?.querySelector("h2");
      setOpenDialog({
        task,
        content: task.dialog,
        finalFocus: () => (opener?.isConnected ? opener : heading),
      });
      return false;
    }
    const failure = errorMessageOf(await task.run(client, taskValues()));
    if (failure) showToast("That did not work", failure);
    else showToast(successMessageOf(task, taskValues()), task.successDetail);
    return !failure;
  };

  return (
    <StartContext value={start}>
      {children}
      {openDialog && <TaskDialog {...openDialog} onClose={() => setOpenDialog(undefined)} />}
    </StartContext>
  );
}
