import type { ReactNode } from "react";
import { formatCount } from "@/lib/format";
import type { Draft } from "@/lib/link-draft";
import type { UrlEntry } from "@/lib/url-entries";

/** Says how the URL field is read, unless it is plainly one URL. */
export function urlHint(
  entries: UrlEntry[],
  draft: Draft,
  onChange: (changes: Partial<Draft>) => void,
): ReactNode {
  const [entry, another] = entries;
  if (another) {
    const titled = entries.filter(({ title }) => title).length;
    const titles = titled > 0 ? ` ${formatCount(titled)} with a title.` : "";
    return `${formatCount(entries.length)} URLs, a link for each.${titles}`;
  }
  if (entry?.title) return `A link to ${entry.url}, titled “${draft.title.trim() || entry.title}”.`;

  const [, url, title] = /^(\S+\/\S*)\s+(?:[-–—] )?(.+)$/.exec(entry?.url ?? "") ?? [];
  if (!url || !title) return undefined;
  return (
    <>
      The text after the space becomes part of the address.{" "}
      <button type="button" className="text-link" onClick={() => onChange({ url: `${url}\t${title}` })}>
        Make it the title
      </button>
    </>
  );
}
