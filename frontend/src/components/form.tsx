import { type ReactNode, useEffect, useRef } from "react";
import { Notice } from "./notice";

type Props = {
  label: string;
  /** The errors of the last submit. A new object moves the focus to the first invalid field or conflict. */
  errors: { form?: string };
  onSubmit: (form: HTMLFormElement) => void;
  className?: string;
  children: ReactNode;
};

/** The server validates the values, so the browser's own validation is off. */
export function Form({ label, errors, onSubmit, className, children }: Props) {
  const form = useRef<HTMLFormElement>(null);

  useEffect(() => {
    if (Object.keys(errors).length === 0) return;
    form.current?.querySelector<HTMLElement>("[aria-invalid=true], [data-needs-attention]")?.focus();
  }, [errors]);

  return (
    <form
      ref={form}
      aria-label={label}
      noValidate
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(event.currentTarget);
      }}
    >
      {errors.form && <Notice tone="danger">{errors.form}</Notice>}
      {children}
    </form>
  );
}
