import { classNames } from "@/lib/class-names";
import { Badge } from "./badge";
import { Button } from "./button";
import { focusSection } from "./section";
import { SuccessMessage } from "./success-message";

type Props = {
  action: string;
  busy: boolean;
  done?: string;
  /** Absent while there is nothing to discard. */
  onDiscard?: () => void;
};

/** The Save and Discard buttons of an inline edit form. From the first edit on, they stay in view. */
export function SaveBar({ action, busy, done, onDiscard }: Props) {
  return (
    <div
      className={classNames(
        "-mx-1 -my-3 flex flex-wrap items-center gap-3 bg-surface px-1 py-3",
        // On a phone it would cover the field that is being typed in.
        (onDiscard || done) && "bottom-0 z-10 shadow-[0_-6px_6px_var(--color-surface)] sm:sticky",
      )}
    >
      <Button type="submit" variant="primary" busy={busy}>
        {action}
      </Button>
      {onDiscard && (
        <Button
          variant="ghost"
          onClick={(event) => {
            focusSection(event.currentTarget);
            onDiscard();
          }}
        >
          Discard
        </Button>
      )}
      {onDiscard && !busy && <Badge tone="warning">Unsaved changes</Badge>}
      <SuccessMessage>{done}</SuccessMessage>
    </div>
  );
}
