import { TriangleAlert } from "lucide-react";
import { useId } from "react";
import { Button } from "./button";
import { focusSection } from "./section";

type Props = {
  /** The field's name. */
  label: string;
  /** Both versions as text, in which line breaks are kept. */
  saved: string;
  mine: string;
  onChoose: (version: "mine" | "saved") => void;
};

/** A field that was changed both here and elsewhere, with a choice between the two versions. */
export function EditConflict({ label, saved, mine, onChoose }: Props) {
  const id = useId();
  const versions = [
    { version: "saved", heading: "Saved elsewhere", text: saved, action: "Use the saved one" },
    { version: "mine", heading: "Your edit", text: mine, action: "Keep mine" },
  ] as const;
  return (
    <fieldset
      aria-labelledby={id}
      tabIndex={-1}
      data-needs-attention
      className="min-w-0 rounded-control bg-warning-soft p-3"
    >
      <p id={id} role="alert" className="flex gap-2.5 font-medium text-warning">
        <TriangleAlert className="mt-0.5 size-4 shrink-0" />
        Changed elsewhere while you were editing: {label}
      </p>
      <div className="mt-3 grid gap-2 sm:grid-cols-2">
        {versions.map(({ version, heading, text, action }) => (
          <div key={version} className="flex min-w-0 flex-col items-start rounded-control bg-surface p-3">
            <p className="text-caption text-ink-subtle">{heading}</p>
            <p dir="auto" className="wrap-anywhere mt-0.5 mb-3 flex-1 whitespace-pre-wrap">
              {text || <span className="text-ink-subtle">None</span>}
            </p>
            <Button
              size="small"
              onClick={(event) => {
                focusSection(event.currentTarget);
                onChoose(version);
              }}
            >
              {action}
            </Button>
          </div>
        ))}
      </div>
    </fieldset>
  );
}
