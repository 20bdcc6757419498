import type { ReactNode } from "react";
import { Button } from "./button";
import { DialogActions } from "./dialog";

/** The last step of a dialog that has made a secret. The focus starts on the first copy button. */
export function ShownOnce({ onDone, children }: { onDone: () => void; children: ReactNode }) {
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
