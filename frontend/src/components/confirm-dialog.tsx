import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "./button";
import { Dialog, DialogActions } from "./dialog";
import { Notice } from "./notice";

type ContentProps = {
  /** The confirming button's text, such as "Delete for good". */
  action: string;
  /** Resolves to a message if it failed, which keeps the dialog open. */
  onConfirm: () => Promise<string | undefined>;
  onClose: () => void;
  /** What the action will do, in more detail than the description has room for. */
  children?: ReactNode;
  /** Holds the action back while those details load. */
  waiting?: boolean;
};

type Props = ContentProps &
  Pick<ComponentProps<typeof Dialog>, "open" | "title" | "description" | "finalFocus" | "wide">;

/** Asks before something that cannot be undone. The focus starts on Cancel. */
export function ConfirmDialog({ action, onConfirm, waiting, children, ...dialog }: Props) {
  return (
    <Dialog {...dialog}>
      <Content action={action} waiting={waiting} onConfirm={onConfirm} onClose={dialog.onClose}>
        {children}
      </Content>
    </Dialog>
  );
}

function Content({ action, waiting, onConfirm, onClose, children }: ContentProps) {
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
      {children}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="primary" busy={busy || waiting} onClick={confirm}>
          {action}
        </Button>
      </DialogActions>
    </div>
  );
}
