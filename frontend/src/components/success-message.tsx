import { Check } from "lucide-react";

/** A success message beside a form's button. The element is always rendered, so screen readers announce changes. */
export function SuccessMessage({ children }: { children: string | false | undefined }) {
  return (
    <p role="status" className="flex items-start gap-1.5 text-success">
      {children && <Check className="mt-0.5 size-4 shrink-0" />}
      {children}
    </p>
  );
}
