import { type ComponentProps, useState } from "react";
import { Button } from "./button";
import { Dialog, DialogActions } from "./dialog";
import { Notice } from "./notice";

type ButtonsProps = {
  /** The confirming button's text, such as "Delete for good". */
  action: string;
  /** Resolves to a message if it failed, which keeps the dialog open. */
  onConfirm: () => Promise<string | undefined>;
  onClose: () => void;
};

type Props = ButtonsProps &
  Pick<ComponentProps<typeof Dialog>, "open" | "title" | "description" | "finalFocus">;

/** Asks before something that cannot be undone. The focus starts on Cancel. */
export function ConfirmDialog({ action, onConfirm, ...dialog }: Props) {
  return (
    <Dialog {...dialog}>
      <Buttons action={action} onConfirm={onConfirm} onClose={dialog.onClose} />
    </Dialog>
  );
}

function Buttons({ action, onConfirm, onClose }: ButtonsProps) {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();

  async function confirm() {
    setBusy(true);
    const message = await onConfirm();
    setBusy(false);
    setFailure(message);
    if (message === undefined) onClose();
  }

  return (
    <div className="flex flex-col gap-4">
      {failure && <Notice tone="danger">{failure}</Notice>}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="primary" busy={busy} onClick={confirm}>
          {action}
        </Button>
      </DialogActions>
    </div>
  );
}
