import { displayUrl } from "@/lib/format";
import { domainUrlOf } from "@/lib/short-url";
import { CopyButton } from "./copy-button";

type Props = { shortUrl: string; code: string; tabIndex?: number };

/** A short URL with a copy button. When space is short, the host is truncated before the code. */
export function ShortLink({ shortUrl, code, tabIndex }: Props) {
  const prefix = displayUrl(domainUrlOf({ shortUrl, code }));
  return (
    <span className="flex min-w-0 items-center gap-1">
      <a
        href={shortUrl}
        target="_blank"
        rel="noreferrer"
        tabIndex={tabIndex}
        aria-label={`${prefix}/${code}`}
        className="flex min-w-0 rounded-sm py-0.5 underline-offset-2 hover:underline"
      >
        <span className="truncate text-ink-muted">{prefix}</span>
        <span className="max-w-full shrink-0 truncate font-semibold">
          /<bdi>{code}</bdi>
        </span>
      </a>
      <CopyButton text={shortUrl} label={`Copy short link ${code}`} tabIndex={tabIndex} />
    </span>
  );
}
