import { useEffect, useRef } from "react";
import { CopyButton } from "@/components/copy-button";
import { classNames } from "@/lib/class-names";
import type { Run } from "./use-run";

export function ResponsePanel({ run }: { run: Run }) {
  const [latest] = run.messages;
  const head = useRef<HTMLDivElement>(null);
  // On a phone the panel lies below the form, out of sight.
  useEffect(() => {
    if (run.state === "waiting") head.current?.scrollIntoView({ block: "nearest" });
  }, [run.state]);

  return (
    <section aria-label="Response" className="card flex min-h-64 min-w-0 flex-col">
      <div ref={head} className="flex min-h-15 scroll-mb-48 items-center gap-3 border-b px-4">
        <h2 className="me-auto font-semibold text-lead">Response</h2>
        <p role="status" className="text-end text-caption text-ink-subtle tabular-nums">
          {run.status}
        </p>
        {latest && <CopyButton text={latest.text} label="Copy response" />}
      </div>
      <div
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        className={classNames(
          "max-h-[70dvh] flex-1 divide-y overflow-auto rounded-b-card",
          "-outline-offset-2 md:max-h-none md:basis-0",
        )}
      >
        {run.messages.map(({ id, text }) => (
          <pre key={id} className="w-max min-w-full p-4 font-mono text-caption">
            {text}
          </pre>
        ))}
        {!latest && (
          <p className="p-4 text-ink-subtle">
            {run.state === "listening" ? "Nothing has happened yet." : "The answer appears here."}
          </p>
        )}
      </div>
    </section>
  );
}
