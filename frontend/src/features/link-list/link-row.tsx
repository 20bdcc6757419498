import { type FragmentOf, readFragment } from "gql.tada";
import { CornerDownRight, MousePointerClick } from "lucide-react";
import { memo } from "react";
import { Badge } from "@/components/badge";
import { RelativeTime } from "@/components/relative-time";
import { ShortLink } from "@/components/short-link";
import { graphql } from "@/lib/api/graphql";
import { classNames } from "@/lib/class-names";
import { displayUrl, formatCount } from "@/lib/format";
import { EnabledSwitch } from "./enabled-switch";
import { SiteInitial } from "./site-initial";

export const LinkRowFragment = graphql(`
  fragment LinkRow on Link {
    id url code shortUrl title enabled status expiresAt clicks createdAt
  }
`);

type Props = { link: FragmentOf<typeof LinkRowFragment>; liveClicks?: number; now: number };

export const LinkRow = memo(function LinkRow({ link: masked, liveClicks = 0, now }: Props) {
  const link = readFragment(LinkRowFragment, masked);
  // Totals only grow, so the larger one is the newer.
  const clicks = Math.max(link.clicks, liveClicks);
  const expired = link.status === "EXPIRED" || (link.expiresAt !== null && Date.parse(link.expiresAt) <= now);

  return (
    <li className="flex items-center gap-3 px-3 py-2.5 sm:gap-4 sm:px-4">
      <SiteInitial url={link.url} active={link.enabled && !expired} />
      <div className="min-w-0 flex-1">
        <div className="flex items-center gap-1">
          <ShortLink shortUrl={link.shortUrl} code={link.code} />
          {!link.enabled && <Badge>Off</Badge>}
          {link.enabled && expired && <Badge tone="warning">Expired</Badge>}
        </div>
        <div className="flex flex-col gap-x-2 text-caption text-ink-subtle md:flex-row md:items-center">
          {link.title && (
            <bdi
              title={link.title}
              className="max-w-full shrink-0 self-start truncate text-ink md:max-w-1/2 md:self-auto"
            >
              {link.title}
            </bdi>
          )}
          <span className="flex min-w-0 items-center gap-1">
            <CornerDownRight className="size-3.5 shrink-0" />
            <a
              href={link.url}
              title={link.url}
              target="_blank"
              rel="noreferrer"
              className="truncate rounded-sm py-0.75 hover:underline"
            >
              {displayUrl(link.url)}
            </a>
          </span>
        </div>
      </div>
      <div className="hidden shrink-0 text-end text-caption text-ink-subtle sm:block">
        <p>
          <span className="sr-only">Created </span>
          <RelativeTime instant={link.createdAt} now={now} />
        </p>
        {link.expiresAt && !expired && (
          <p className="text-warning">
            Expires <RelativeTime instant={link.expiresAt} now={now} />
          </p>
        )}
      </div>
      <div className="flex shrink-0 flex-col items-end gap-2 sm:flex-row sm:items-center sm:gap-5">
        <p
          className={classNames(
            "flex items-center justify-end gap-1.5 tabular-nums sm:min-w-28",
            clicks === 0 && "text-ink-subtle",
          )}
        >
          <MousePointerClick className="size-4 text-ink-subtle sm:hidden" />
          <span className="font-semibold">{formatCount(clicks)}</span>{" "}
          <span className="text-ink-subtle max-sm:sr-only">{clicks === 1 ? "click" : "clicks"}</span>
        </p>
        <EnabledSwitch id={link.id} code={link.code} enabled={link.enabled} />
      </div>
    </li>
  );
});
