import type { ReactNode } from "react";
import { Button } from "./button";
import { DialogActions } from "./dialog";

/** Shows a newly created secret as a dialog's last step. The first copy button gets the focus. */
export function OneTimeSecret({ onDone, children }: { onDone: () => void; children: ReactNode }) {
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

function focusFirstButton(element: HTMLElement | null): void {
  element?.querySelector("button")?.focus();
}
