import { Link, useNavigate } from "@tanstack/react-router";
import { type FragmentOf, readFragment } from "gql.tada";
import { ArchiveRestore, Trash2 } from "lucide-react";
import type { MouseEvent } from "react";
import { AccessIndicators } from "@/components/access-indicators";
import { AvailabilityBadge } from "@/components/availability-badge";
import { Badge } from "@/components/badge";
import { IconButton } from "@/components/button";
import { Checkbox } from "@/components/checkbox";
import { RelativeTime } from "@/components/relative-time";
import { ShortLink } from "@/components/short-link";
import { graphql } from "@/lib/api/graphql";
import { newerTotals } from "@/lib/api/totals";
import { useLiveCap } from "@/lib/api/use-live-cap";
import { type Availability, getAvailability } from "@/lib/availability";
import { classNames } from "@/lib/class-names";
import { formatCount } from "@/lib/format";
import { EnabledSwitch } from "./enabled-switch";
import { RowDestination } from "./row-destination";
import { RowTags } from "./row-tags";
import { SiteInitial } from "./site-initial";
import type { LinkActions } from "./use-link-actions";
import type { LiveTotals } from "./use-live-clicks";
import type { Selection } from "./use-selection";

export const LinkRowFragment = graphql(`
  fragment LinkRow on Link {
    id url code shortUrl title tags enabled status expiresAt clicks resetAt createdAt trashedAt
    domain startsAt maxClicks usedClicks hasPassword rules { url }
  }
`);

type Props = {
  link: FragmentOf<typeof LinkRowFragment>;
  liveTotals?: LiveTotals;
  now: number;
  retiredHosts: string[];
  selection: Selection;
  actions: LinkActions;
  onPurge: () => void;
  onPickTag: (tag: string) => void;
};

function nextScheduledChange(
  { startsAt, expiresAt }: { startsAt: string | null; expiresAt: string | null },
  availability: Availability,
) {
  if (availability === "scheduled" && startsAt) return { verb: "Starts", at: startsAt };
  if (availability === "active" && expiresAt) return { verb: "Expires", at: expiresAt };
}

export function LinkRow(props: Props) {
  const { link: masked, liveTotals, now, retiredHosts, selection, actions, onPurge, onPickTag } = props;
  const link = readFragment(LinkRowFragment, masked);
  const navigate = useNavigate();
  const page = { to: "/links/$linkId", params: { linkId: link.id } } as const;
  const { clicks } = newerTotals<LiveTotals>(link, liveTotals);
  const unit = clicks === 1 ? "click" : "clicks";
  useLiveCap(link, clicks);
  const availability = getAvailability(link, now);
  const retired = retiredHosts.includes(link.domain);
  const blocked = link.status === "BLOCKED";
  const active = link.enabled && availability === "active" && !blocked && !retired && !link.trashedAt;
  const upcoming = link.trashedAt ? undefined : nextScheduledChange(link, availability);
  const selected = selection.ids.has(link.id);

  function open({ target }: MouseEvent) {
    const control = target instanceof Element && target.closest("a, button, input, label, [role=switch]");
    if (!control && !getSelection()?.toString()) void navigate(page);
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the count is a real link to the same page.
    <li
      onClick={open}
      className={classNames(
        "flex cursor-pointer items-center gap-3 px-3 py-2.5 last:rounded-b-card sm:gap-4 sm:ps-4 sm:pe-2",
        selected ? "bg-accent-soft/50" : "hover:bg-canvas",
      )}
    >
      <Checkbox
        label={`Select ${link.code}`}
        hideLabel
        checked={selected}
        onChange={(checked, { shiftKey }) => selection.toggle(link.id, checked, shiftKey)}
      />
      <SiteInitial url={link.url} active={active} />
      <div className="min-w-0 flex-1 items-center gap-4 md:flex">
        <div className="min-w-0 flex-1">
          <div className="flex items-center gap-x-1 max-sm:flex-wrap">
            <ShortLink shortUrl={link.shortUrl} code={link.code} />
            {blocked && <Badge tone="danger">Blocked</Badge>}
            {!blocked && !link.enabled && <Badge>Off</Badge>}
            {!blocked && link.enabled && <AvailabilityBadge availability={availability} />}
            {retired && <Badge tone="warning">Domain retired</Badge>}
          </div>
          <RowDestination url={link.url} title={link.title} />
          <AccessIndicators link={link} />
        </div>
        <RowTags tags={link.tags} onPick={onPickTag} />
      </div>
      <div className="flex shrink-0 flex-col items-end gap-2 sm:flex-row sm:items-center sm:gap-4">
        <div className="text-end sm:w-32">
          <Link
            {...page}
            search={{ tab: "analytics" }}
            aria-label={`${formatCount(clicks)} ${unit}: analytics of ${link.code}`}
            className="inline-block rounded-sm py-0.5 text-ink-subtle tabular-nums underline-offset-2 hover:underline"
          >
            <span className={classNames("font-semibold", clicks > 0 && "text-ink")}>
              {formatCount(clicks)}
            </span>{" "}
            <span className="max-sm:block max-sm:text-caption">{unit}</span>
          </Link>
          <p className="whitespace-nowrap text-caption text-ink-subtle max-sm:hidden">
            {upcoming ? (
              <span className="text-warning">
                {upcoming.verb} <RelativeTime instant={upcoming.at} now={now} />
              </span>
            ) : (
              <>
                <span className="sr-only">{link.trashedAt ? "Trashed " : "Created "}</span>
                <RelativeTime instant={link.trashedAt ?? link.createdAt} now={now} />
              </>
            )}
          </p>
        </div>
        {link.trashedAt ? (
          <div className="flex">
            <IconButton
              icon={ArchiveRestore}
              label={`Restore ${link.code}`}
              onClick={() => actions.restore([link.id])}
            />
            <IconButton icon={Trash2} label={`Delete ${link.code} for good`} onClick={onPurge} />
          </div>
        ) : (
          <div className="flex items-center gap-2.5">
            <EnabledSwitch id={link.id} code={link.code} enabled={link.enabled} />
            <IconButton
              icon={Trash2}
              label={`Move ${link.code} to the trash`}
              className="max-sm:hidden"
              onClick={() => actions.trash([link.id])}
            />
          </div>
        )}
      </div>
    </li>
  );
}
