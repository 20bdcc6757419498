import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button";
import { Dialog, DialogActions } from "./dialog";
import { Notice } from "./notice";
import { useDialogAction } from "./use-dialog-action";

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
  const { errors, busy, run } = useDialogAction(onClose);
  return (
    <div className="flex flex-col gap-4">
      {errors.form && <Notice tone="danger">{errors.form}</Notice>}
      {children}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="primary" busy={busy || waiting} onClick={() => run(onConfirm())}>
          {action}
        </Button>
      </DialogActions>
    </div>
  );
}
