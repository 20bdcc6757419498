import { Button } from "./button";
import { DoneNote } from "./success-message";
import { focusSection } from "./section";

type Props = {
  action: string;
  busy: boolean;
  done?: string;
  /** Absent while there is nothing to discard. */
  onDiscard?: () => void;
};

/** Ends a form that edits something in place. */
export function SaveBar({ action, busy, done, onDiscard }: Props) {
  return (
    <div className="flex flex-wrap items-center gap-3">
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
      <DoneNote>{done}</DoneNote>
    </div>
  );
}
