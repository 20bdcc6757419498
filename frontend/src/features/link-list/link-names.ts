import { formatCount, formatLinkCount } from "@/lib/format";

/** What an action needs to change a link and to name it in a message. */
export type NamedLink = { id: string; code: string };

const mostNamed = 5;
const list = new Intl.ListFormat("en-GB");

/** The subject of a message: one link's code, or the number of links. */
export function subjectOf(links: readonly NamedLink[]): string {
  const [first] = links;
  return first && links.length === 1 ? first.code : formatLinkCount(links.length);
}

/** The codes that `subjectOf` leaves out, if any. */
export function listCodes(links: readonly NamedLink[]): string | undefined {
  if (links.length < 2) return undefined;
  const codes = links.slice(0, mostNamed).map(({ code }) => code);
  if (links.length > mostNamed) codes.push(`${formatCount(links.length - mostNamed)} more`);
  return `${list.format(codes)}.`;
}
