import { classNames } from "@/lib/class-names";
import { CopyButton } from "./copy-button";

/** "Server URL" becomes "server URL", and "API key" stays as it is. */
const withinSentence = (label: string) =>
  label.replace(/^[A-Z](?![A-Z])/, (initial) => initial.toLowerCase());

export function Snippet({ label, text }: { label: string; text: string }) {
  return (
    <figure aria-label={label} className="rounded-control border bg-canvas">
      <div
        className={classNames(
          "flex items-center justify-between border-b py-0.5 ps-3 pe-1",
          "font-medium text-caption text-ink-muted",
        )}
      >
        {label}
        <CopyButton text={text} label={`Copy ${withinSentence(label)}`} />
      </div>
      <pre className="whitespace-pre-wrap break-all p-3 font-mono text-caption">{text}</pre>
    </figure>
  );
}
