import { useBlocker } from "@tanstack/react-router";
import { Button } from "@/components/button";
import { Dialog, DialogActions } from "@/components/dialog";
import { safeToRepeat } from "./messages";

const always = () => true;

/** Asks before the page is left, as that stops the import. */
export function LeaveGuard() {
  const { status, proceed, reset } = useBlocker({ shouldBlockFn: always, withResolver: true });
  return (
    <Dialog
      open={status === "blocked"}
      onClose={() => reset?.()}
      title="Leave and stop the import?"
      description={`Links imported so far stay. ${safeToRepeat}`}
    >
      <DialogActions>
        <Button onClick={reset}>Stay</Button>
        <Button variant="primary" onClick={proceed}>
          Leave
        </Button>
      </DialogActions>
    </Dialog>
  );
}
