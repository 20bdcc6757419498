import type { ReactNode } from "react";
import { formatCount } from "@/lib/format";
import { formatUrlEntries, splitOffTitle, type UrlEntry } from "@/lib/url-entries";
import type { FormState } from "./form-state";

/** Says how the URL field is read, unless it is plainly one URL. */
export function urlHint(entries: UrlEntry[], { draft, onChange }: FormState): ReactNode {
  const summary = summarize(entries, draft.title.trim());
  if (!entries.some(splitOffTitle)) return summary;
  const split = () =>
    onChange({ url: formatUrlEntries(entries.map((entry) => splitOffTitle(entry) ?? entry)) });
  return (
    <>
      {summary} The text after a space becomes part of the address.{" "}
      <button type="button" className="text-link" onClick={split}>
        Make it the title
      </button>
    </>
  );
}

function summarize(entries: UrlEntry[], typedTitle: string): string | undefined {
  const [entry, another] = entries;
  if (!another)
    return entry?.title ? `A link to ${entry.url}, titled “${typedTitle || entry.title}”.` : undefined;
  const titled = entries.filter(({ title }) => title).length;
  const titles = titled > 0 ? ` ${formatCount(titled)} with a title.` : "";
  return `${formatCount(entries.length)} URLs, a link for each.${titles}`;
}
