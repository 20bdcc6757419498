import { useState } from "react";
import { Button } from "@/components/button";
import type { Task } from "./task";
import { useStartTask } from "./task-provider";

type Props = {
  task: Task;
  /** Added to the accessible name, so that screen readers can tell the rows' buttons apart. */
  subject?: string;
  /** Set for a section's main action, and not for a row's. */
  primary?: boolean;
  /** Medium for a section's further actions. */
  size?: "small" | "medium";
  children: string;
};

export function TaskButton({ task, subject, primary, size = primary ? "medium" : "small", children }: Props) {
  const start = useStartTask();
  const [busy, setBusy] = useState(false);

  async function handleClick(button: HTMLElement) {
    setBusy(true);
    const done = await start(task, button);
    if (!done || !task.removesRow) setBusy(false);
  }

  return (
    <Button
      variant={primary ? "primary" : "secondary"}
      size={size}
      aria-label={subject && `${children}: ${subject}`}
      busy={busy}
      onClick={(event) => handleClick(event.currentTarget)}
    >
      {children}
    </Button>
  );
}
