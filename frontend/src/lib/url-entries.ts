// Reads URLs, and titles that come with them, from text that was pasted from a list, a spreadsheet or a message.
// It only finds where each URL starts and ends. The server decides whether it is valid.

export type UrlEntry = { url: string; title: string };

const webScheme = /^https?:\/\/\S/i;
const otherScheme = /^(?!https?:|localhost:)[a-z][a-z\d+-]*:\S/i;
const bareHost = /^(?:[\p{L}\p{N}-]+\.)+\p{L}{2,}(?::\d+)?(?:[/?#]|$)/u;
/** Tells `example.org` from a file name or a title such as `report.pdf` or `Node.js`. */
const likelyHost = /^www\.|^[^/]+\.(?:com|org|net)$|[/?#]/;
const listMarker = /^(?:[-*•]|\d+[.)])\s+/;
const urlAndWords = /^(\S+\/\S*?)[,;]?\s+(?:[-–—] )?(.+)$/;
const markdownLink = /^\[([^\]]*)\]\((\S+)\)$/;

export function parseUrlEntries(text: string): UrlEntry[] {
  return text
    .split(/[\r\n\u2028\u2029]+/)
    .map((line) => line.trim())
    .filter(Boolean)
    .flatMap((line) => {
      const entries = parseLine(line.replace(listMarker, ""));
      return entries.length > 0 ? entries : [{ url: line, title: "" }];
    });
}

/** The text that `parseUrlEntries` reads as these entries. */
export function formatUrlEntries(entries: UrlEntry[]): string {
  return entries.map(({ url, title }) => (title ? `${url}\t${title}` : url)).join("\n");
}

/** The other reading of a URL with a space in its path: that a title follows it. Undefined if there is none. */
export function splitOffTitle(entry: UrlEntry): UrlEntry | undefined {
  const [, url, title] = urlAndWords.exec(entry.url) ?? [];
  return url && title && !entry.title && !otherScheme.test(url) ? { url, title } : undefined;
}

function isUrl(word: string): boolean {
  return webScheme.test(word) || (bareHost.test(word) && likelyHost.test(word));
}

/** Cells are separated by tabs or bars. One without a URL is the title of the URL before it, or else of the next. */
function parseLine(line: string): UrlEntry[] {
  const cells = line
    .split(/\t| \| /)
    .map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"))
    .filter(Boolean);
  const hasClearUrl = cells.some(isUrl);
  const entries: UrlEntry[] = [];
  let leadingTitle = "";
  for (const cell of cells) {
    const found = hasClearUrl && !/https?:\/\//i.test(cell) && !isUrl(cell) ? [] : parseCell(cell);
    const last = entries.at(-1);
    if (found.length > 0) entries.push(...found);
    else if (last) last.title ||= cell;
    else leadingTitle ||= cell;
  }
  if (entries[0]) entries[0].title ||= leadingTitle;
  return entries;
}

function parseCell(cell: string): UrlEntry[] {
  const [, title = "", url] = markdownLink.exec(cell) ?? [];
  if (url) return [{ url, title }];
  if (otherScheme.test(cell)) return [{ url: cell, title: "" }];

  const [first = "", ...rest] = cell.split(/\s+/).flatMap(splitJoinedUrls);
  const start = first.replace(/[,;]$/, "");
  if (!webScheme.test(start) && !bareHost.test(start)) return parseSentence([first, ...rest]);
  if (rest.length === 0) return [{ url: cell, title: "" }];

  const words = [first, ...rest].map((word) => word.replace(/[,;]$/, "")).filter(Boolean);
  const hasPath = /[/?#]/.test(start.replace(/^https?:\/\//i, ""));
  const startsUrl = (word: string) => isUrl(word) || (!hasPath && bareHost.test(word));
  if (words.slice(1).every(startsUrl)) return words.map((word) => ({ url: word, title: "" }));
  if (rest.some((word) => webScheme.test(word))) return parseSentence([first, ...rest]);
  // A path can hold spaces, as in `/annual report.pdf`, but a host cannot.
  if (hasPath) return [{ url: cell, title: "" }];
  return webScheme.test(start) ? [{ url: start, title: trimTitle(rest.join(" ")) }] : [];
}

/** Splits `https://a.example,https://b.example`, but not a URL that has another in its path or query. */
function splitJoinedUrls(word: string): string[] {
  const end = word.search(/[?#]|$/);
  const parts = word.slice(0, end).split(/(?<=[\p{L}\p{N},;])(?=https?:\/\/)/iu);
  return parts.map((part, index) => (index === parts.length - 1 ? part + word.slice(end) : part));
}

/** Finds the URLs among words, as in `Read this: https://example.com.` The words before one are its title. */
function parseSentence(words: string[]): UrlEntry[] {
  const entries: UrlEntry[] = [];
  let before: string[] = [];
  for (const word of words) {
    const url = withoutPunctuation(word);
    if (webScheme.test(url)) {
      entries.push({ url, title: trimTitle(before.join(" ")) });
      before = [];
    } else before.push(word);
  }
  // After a leading URL, the words between the URLs could belong to either of them.
  return webScheme.test(words[0] ?? "") ? entries.map(({ url }) => ({ url, title: "" })) : entries;
}

function withoutPunctuation(word: string): string {
  const url = word.replace(/^[<("'“‘]+/, "").replace(/[>"'”’.,;:!?。]+$/, "");
  return url.includes("(") ? url : url.replace(/\)$/, "");
}

function trimTitle(title: string): string {
  return title.replace(/^[-–—:] |[\s:–—-]+$/g, "");
}
