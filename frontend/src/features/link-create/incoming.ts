import type { Draft } from "@/lib/link-draft";
import { looksLikeUrl } from "@/lib/looks-like-url";
import { formatUrlEntries, parseUrlEntries, type UrlEntry } from "@/lib/url-entries";
import type { Incoming } from "./events";

function entriesOf({ url, title = "", text = "" }: Incoming): UrlEntry[] {
  // Some apps share the URL as the title.
  if (!url && !looksLikeUrl(text) && looksLikeUrl(title)) return entriesOf({ text: title });
  let entries = parseUrlEntries(url ?? text);
  // Shared text is a message, whose other lines are not meant as links.
  const webEntries = entries.filter((entry) => /^https?:\/\//i.test(entry.url));
  if (!url && webEntries.length > 0) {
    entries = webEntries.map((entry) => ({ ...entry, url: entry.url.replace(/[.,;:!?]*\s.*/, "") }));
  }
  const [only, another] = entries;
  return only && !another ? [{ url: only.url, title: title.trim() || only.title }] : entries;
}

/**
 * The changes that incoming URLs make to the draft. They join those in the field, unless they correct it: because the
 * field was refused, or because the draft is for one link.
 */
export function mergeIncoming(draft: Draft, incoming: Incoming, refused: boolean): Partial<Draft> {
  const added = entriesOf(incoming);
  if (added.length === 0) return {};
  const corrects = refused || Boolean(draft.alias || draft.title || draft.sourceCode);
  const present = corrects ? [] : parseUrlEntries(draft.url);
  const entries = [...present.filter(({ url }) => !added.some((entry) => entry.url === url)), ...added];
  const [only, another] = entries;
  if (!only || another) return { url: formatUrlEntries(entries) };
  return { url: only.url, title: incoming.title ? only.title : draft.title || only.title };
}
