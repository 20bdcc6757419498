import { type ReactNode, useId } from "react";
import { FieldMessage } from "./field-message";

export type FieldProps = {
  label: string;
  hideLabel?: boolean;
  hint?: ReactNode;
  /** Takes the place of the hint. */
  error?: string;
};

type ControlProps = { id: string; "aria-invalid"?: true; "aria-describedby"?: string };

type Props = FieldProps & {
  /** Renders the control, with the props that tie it to the label and the message. */
  children: (control: ControlProps) => ReactNode;
};

/** A label above a control, and a hint or an error below it. */
export function Field({ label, hideLabel, hint, error, children }: Props) {
  const id = useId();
  const noteId = `${id}-note`;
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-1.5">
      <label htmlFor={id} className={hideLabel ? "sr-only" : "font-medium"}>
        {label}
      </label>
      {children({
        id,
        "aria-invalid": error ? true : undefined,
        "aria-describedby": error || hint ? noteId : undefined,
      })}
      <FieldMessage id={noteId} hint={hint} error={error} />
    </div>
  );
}
