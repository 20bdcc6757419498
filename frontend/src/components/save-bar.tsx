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

/** The Save and Discard buttons of an inline edit form. */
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
      {onDiscard && !busy && <Badge tone="warning">Unsaved changes</Badge>}
      <SuccessMessage>{done}</SuccessMessage>
    </div>
  );
}
