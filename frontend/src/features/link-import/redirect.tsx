import { ArrowRight } from "lucide-react";
import { displayUrl } from "@/lib/format";

/** "This address leads to that one". Without `from`, a code will be generated. */
export function Redirect({ from, to }: { from?: string; to: string }) {
  return (
    <span className="flex min-w-0 gap-x-2 max-sm:flex-col">
      {from ? (
        <bdi className="line-clamp-2 wrap-anywhere shrink-0 font-medium sm:max-w-1/2" title={from}>
          {displayUrl(from)}
        </bdi>
      ) : (
        <i className="shrink-0 text-ink-muted">A generated code</i>
      )}
      <span className="flex min-w-0 gap-x-2 text-ink-muted">
        <ArrowRight className="mt-0.5 size-4 shrink-0 text-ink-subtle" />
        <span className="sr-only"> leads to </span>
        <bdi className="line-clamp-2 wrap-anywhere" title={to}>
          {to}
        </bdi>
      </span>
    </span>
  );
}
