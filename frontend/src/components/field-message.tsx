import type { ReactNode } from "react";
import { classNames } from "@/lib/class-names";

/** The line under a field. An error takes the place of the hint. */
export function FieldMessage({ id, hint, error }: { id: string; hint?: ReactNode; error?: string }) {
  if (!error && !hint) return null;
  return (
    <p
      // A new element, because screen readers announce an alert when it appears.
      key={error ? "error" : "hint"}
      id={id}
      role={error ? "alert" : undefined}
      className={classNames("wrap-anywhere text-caption", error ? "text-danger" : "text-ink-subtle")}
    >
      {error ?? hint}
    </p>
  );
}
