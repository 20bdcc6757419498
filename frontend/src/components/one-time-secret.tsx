import { useBlocker } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { Button } from "./button";
import { DialogActions } from "./dialog";
import { showToast } from "./toasts";

/** Shows a newly created secret as a dialog's last step. The first copy button gets the focus. */
export function OneTimeSecret({ onDone, children }: { onDone: () => void; children: ReactNode }) {
  useBlocker({ shouldBlockFn: refuseToLeave });
  return (
    <div ref={focusFirstButton} className="flex flex-col gap-4">
      {children}
      <DialogActions>
        <Button variant="primary" onClick={onDone}>
          Done
        </Button>
      </DialogActions>
    </div>
  );
}

/** On a phone, Back is how people close things. */
function refuseToLeave(): boolean {
  showToast("This is shown only once", "Copy it, and then press Done.");
  return true;
}

export function focusFirstButton(element: HTMLElement | null): void {
  element?.querySelector("button")?.focus();
}
