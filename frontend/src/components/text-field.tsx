import type { ComponentProps } from "react";
import { classNames } from "@/lib/class-names";
import { Field, type FieldProps } from "./field";

type Props = Omit<ComponentProps<"input">, "className"> & FieldProps;

export function TextField({ label, hideLabel, hint, error, ...input }: Props) {
  return (
    <Field label={label} hideLabel={hideLabel} hint={hint} error={error}>
      {(control) => (
        <input
          {...control}
          // iOS zooms in on a field whose text is smaller than 16 px.
          className={classNames(
            "w-full min-w-0 rounded-control border border-line-strong bg-surface px-3 text-lead -outline-offset-1",
            "h-10 aria-invalid:border-danger aria-invalid:outline-danger sm:text-body",
          )}
          {...input}
        />
      )}
    </Field>
  );
}

type AreaProps = Omit<ComponentProps<"textarea">, "className"> & Omit<FieldProps, "hideLabel">;

/** A field for several lines, which grows with its text. */
export function TextArea({ label, hint, error, ...area }: AreaProps) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => (
        <textarea
          {...control}
          className={classNames(
            "field-sizing-content max-h-64 min-h-16 w-full rounded-control border border-line-strong bg-surface",
            "px-3 py-2 text-lead -outline-offset-1 aria-invalid:border-danger aria-invalid:outline-danger sm:text-body",
          )}
          {...area}
        />
      )}
    </Field>
  );
}
