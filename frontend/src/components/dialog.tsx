import { Dialog as Base } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { signInAgainRequest } from "@/lib/api/sign-in";
import { classNames } from "@/lib/class-names";
import { Button, buttonClass } from "./button";

type Props = Pick<ComponentProps<typeof Base.Popup>, "initialFocus" | "finalFocus"> & {
  open: boolean;
  onClose: () => void;
  title: string;
  description?: ReactNode;
  wide?: boolean;
  /** Only its buttons close it, not Escape or a click outside. For content that cannot be shown again. */
  keepOpen?: boolean;
  /** Set for the dialog that opens on top of any other when an operation needs a new sign-in. */
  asksToSignIn?: boolean;
  /** Mounted only while the dialog is open, so its state resets each time. */
  children: ReactNode;
};

export function Dialog(props: Props) {
  const { open, onClose, title, description, wide, keepOpen, asksToSignIn, children, ...focus } = props;
  return (
    <Base.Root
      open={open}
      onOpenChange={(next, { reason }) => {
        // A press in the "Sign in again" dialog counts as one outside this one, and must not close it.
        if (signInAgainRequest.get() && !asksToSignIn) return;
        if (!next && !(keepOpen && reason === "escape-key")) onClose();
      }}
      disablePointerDismissal={keepOpen}
    >
      <Base.Portal>
        <Base.Backdrop className="fixed inset-0 z-40 bg-[rgb(20_18_17/0.55)]" />
        <Base.Viewport className="fixed inset-0 z-40 flex flex-col items-center overflow-y-auto p-3 sm:pt-[12dvh]">
          <Base.Popup
            className={classNames(
              "relative w-full rounded-card border bg-surface p-5 shadow-overlay outline-none max-sm:mt-auto sm:p-6",
              wide ? "max-w-2xl" : "max-w-md",
            )}
            {...focus}
          >
            <Base.Title className="wrap-anywhere pe-8 text-heading">{title}</Base.Title>
            {description && (
              <Base.Description className="wrap-anywhere mt-1.5 text-ink-muted">
                {description}
              </Base.Description>
            )}
            <div className="mt-5">{children}</div>
            {/* Last, so that the focus starts in the content. */}
            <div className="absolute end-4 top-4 flex sm:top-5">
              <Base.Close aria-label="Close" className={buttonClass({ variant: "ghost", size: "icon" })}>
                <X className="size-4" />
              </Base.Close>
            </div>
          </Base.Popup>
        </Base.Viewport>
      </Base.Portal>
    </Base.Root>
  );
}

/** The row of buttons that ends a dialog. */
export function DialogActions({ children }: { children: ReactNode }) {
  return <div className="mt-1 flex flex-wrap justify-end gap-2">{children}</div>;
}

type FormActionsProps = { busy: boolean; onCancel: () => void; children: ReactNode };

/** The Cancel and submit buttons that end a form in a dialog. `children` is the submit button's text. */
export function FormActions({ busy, onCancel, children }: FormActionsProps) {
  return (
    <DialogActions>
      <Button onClick={onCancel}>Cancel</Button>
      <Button type="submit" variant="primary" busy={busy}>
        {children}
      </Button>
    </DialogActions>
  );
}
