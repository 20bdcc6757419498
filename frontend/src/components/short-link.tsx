import { displayUrl } from "@/lib/format";
import { CopyButton } from "./copy-button";

/** A short URL with a copy button. When space is short, the host is truncated before the code. */
export function ShortLink({ shortUrl, code }: { shortUrl: string; code: string }) {
  const address = displayUrl(shortUrl);
  const prefix = address.slice(0, address.lastIndexOf("/"));
  return (
    <span className="flex min-w-0 items-center gap-1">
      <a
        href={shortUrl}
        target="_blank"
        rel="noreferrer"
        aria-label={`${prefix}/${code}`}
        className="flex min-w-0 rounded-sm py-0.5 underline-offset-2 hover:underline"
      >
        <span className="truncate text-ink-muted">{prefix}</span>
        <span className="max-w-full shrink-0 truncate font-semibold">
          /<bdi>{code}</bdi>
        </span>
      </a>
      <CopyButton text={shortUrl} label={`Copy short link ${code}`} />
    </span>
  );
}
