import { ChevronRight } from "lucide-react";
import { Badge } from "./badge";
import { Button } from "./button";

type Props = {
  label: string;
  /** The id of the panel that it expands. */
  controls: string;
  open: boolean;
  /** How many fields in the panel have a value. */
  filled?: number;
  onChange: (open: boolean) => void;
};

export function DisclosureButton({ label, controls, open, filled = 0, onChange }: Props) {
  return (
    <Button
      variant="ghost"
      size="small"
      aria-expanded={open}
      aria-controls={controls}
      className="group ps-1"
      onClick={() => onChange(!open)}
    >
      <ChevronRight className="size-4 group-aria-expanded:rotate-90 motion-safe:transition-transform" />
      {label}
      {!open && filled > 0 && <Badge tone="accent">{filled} set</Badge>}
    </Button>
  );
}
