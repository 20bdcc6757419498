import { Toast } from "@base-ui/react/toast";
import { X } from "lucide-react";
import { classNames } from "@/lib/class-names";
import { buttonClass } from "./button";

const manager = Toast.createToastManager();

/** Shows a message that has no other place on the page. */
export function showToast(title: string, description?: string): void {
  manager.add({ title, description });
}

/** Shows a message with an Undo button. */
export function showUndoToast(title: string, undo: () => void, description?: string): void {
  let pressed = false;
  const id = manager.add({
    title,
    description,
    timeout: 12_000,
    actionProps: {
      children: "Undo",
      onClick() {
        // The button can be pressed again while the message fades.
        if (pressed) return;
        pressed = true;
        manager.close(id);
        undo();
      },
    },
  });
}

/** Shows a message that takes a while to read or act on, until it is dismissed. */
export function showLastingToast(title: string, description: string): void {
  manager.add({ title, description, timeout: 0 });
}

/** How long a task may take before it needs a message. */
const progressDelay = 500;

/** Runs a task, and shows a message for as long as it is slow to finish. */
export async function withProgressToast<T>(title: string, task: () => Promise<T>): Promise<T> {
  let id: string | undefined;
  const timer = setTimeout(() => {
    id = manager.add({ title, timeout: 0 });
  }, progressDelay);
  try {
    return await task();
  } finally {
    clearTimeout(timer);
    if (id) manager.close(id);
  }
}

export function Toasts() {
  return (
    <Toast.Provider toastManager={manager} timeout={8_000}>
      {/* On a phone a dialog covers the bottom of the screen, so toasts move to the top. */}
      <Toast.Viewport
        className={classNames(
          "fixed inset-x-4 bottom-4 z-50 flex flex-col-reverse gap-2 sm:start-auto sm:w-96",
          "max-sm:[body:has([role=dialog][data-open])_&]:inset-y-[1rem_auto]",
          "max-sm:[body:has([data-bottom-bar])_&]:mb-27",
        )}
      >
        <ToastList />
      </Toast.Viewport>
    </Toast.Provider>
  );
}

function ToastList() {
  return Toast.useToastManager().toasts.map((toast) => (
    <Toast.Root
      key={toast.id}
      toast={toast}
      className={classNames(
        "flex items-start gap-2 rounded-card border bg-surface p-2 ps-4 shadow-overlay",
        "transition-opacity data-limited:hidden data-ending-style:opacity-0",
        "data-starting-style:opacity-0",
      )}
    >
      <div className="wrap-anywhere min-w-0 flex-1 py-1.5">
        <Toast.Title className="font-medium" />
        <Toast.Description className="whitespace-pre-line text-ink-muted" />
      </div>
      <Toast.Action className={buttonClass({ size: "small" })} />
      <Toast.Close
        aria-label="Dismiss"
        aria-hidden={false}
        className={buttonClass({ variant: "ghost", size: "icon" })}
      >
        <X className="size-4" />
      </Toast.Close>
    </Toast.Root>
  ));
}
