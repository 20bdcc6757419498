import { Check } from "lucide-react";

/** Confirms a form's success beside its button. It is always there, so that screen readers notice the text. */
export function DoneNote({ children }: { children: string | false | undefined }) {
  return (
    <p role="status" className="flex items-start gap-1.5 text-success">
      {children && <Check className="mt-0.5 size-4 shrink-0" />}
      {children}
    </p>
  );
}
