import { type FragmentOf, readFragment } from "gql.tada";
import { Ellipsis } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { AvailabilityBadge } from "@/components/availability-badge";
import { Badge } from "@/components/badge";
import { IconButton } from "@/components/button";
import { Checkbox } from "@/components/checkbox";
import { lazyDialog } from "@/components/lazy";
import { ShortLink } from "@/components/short-link";
import { SiteIcon } from "@/components/site-icon";
import { graphql } from "@/lib/api/graphql";
import { newerTotals } from "@/lib/api/totals";
import { useAwaitedPage } from "@/lib/api/use-awaited-page";
import { useLiveCap } from "@/lib/api/use-live-cap";
import { getAvailability } from "@/lib/availability";
import { classNames } from "@/lib/class-names";
import { useWorkspace } from "@/lib/workspace";
import { EnabledSwitch } from "./enabled-switch";
import { RowClicks } from "./row-clicks";
import { RowCreator } from "./row-creator";
import { RowDestination } from "./row-destination";
import { RowIndicators } from "./row-indicators";
import { RowMainAction } from "./row-main-action";
import { RowTags } from "./row-tags";
import { RowTime } from "./row-time";
import type { LinkActions } from "./use-link-actions";
import type { LiveTotals } from "./use-live-clicks";
import { commandFor, type OpenRowDialog, useRowCommands } from "./use-row-commands";
import type { Selection } from "./use-selection";

const RowMenu = lazyDialog(async () => (await import("./row-menu")).RowMenu);

export const LinkRowFragment = graphql(`
  fragment LinkRow on Link {
    id url code shortUrl title notes tagDetails { name color } enabled archived status expiresAt clicks resetAt
    broken
    createdAt trashedAt domain startsAt maxClicks usedClicks hasPassword rules { url } variants { weight }
    creator { id username }
    pageTitle iconUrl updatedAt
  }
`);

type Props = {
  link: FragmentOf<typeof LinkRowFragment>;
  liveTotals?: LiveTotals;
  now: number;
  retiredHosts: string[];
  /** The one row that Tab stops at. The arrow keys reach the other rows, and the controls in each. */
  tabStop: boolean;
  singleKeys: boolean;
  selection: Selection;
  actions: LinkActions;
  onOpenDialog: OpenRowDialog;
  onPickTag: (tag: string) => void;
};

/** One line on a wide screen. Below that, the short link, the destination and the details each have their own. */
export function LinkRow(props: Props) {
  const { liveTotals, now, retiredHosts, tabStop, singleKeys, selection, actions, onOpenDialog, onPickTag } =
    props;
  const link = readFragment(LinkRowFragment, props.link);
  const { canEdit, personal } = useWorkspace();
  const { open, groups } = useRowCommands(link, actions, onOpenDialog);
  const menuButton = useRef<HTMLButtonElement>(null);
  const [menuAnchor, setMenuAnchor] = useState<HTMLElement | null>(null);
  const { clicks } = newerTotals<LiveTotals>(link, liveTotals);
  useLiveCap(link, clicks);
  const fetches = useAwaitedPage(link);
  const availability = getAvailability(link, now);
  const retired = retiredHosts.includes(link.domain);
  const blocked = link.status === "BLOCKED";
  const active = link.enabled && availability === "active" && !blocked && !retired && !link.trashedAt;
  const selected = selection.has(link.id);
  const menuLabel = `Actions for ${link.code}`;
  const openMenu = () => setMenuAnchor(menuButton.current);

  function handleClick({ target }: MouseEvent) {
    const control = target instanceof Element && target.closest("a, button, input, label, [role=switch]");
    if (!control && !getSelection()?.toString()) open();
  }

  function handleKeyDown(event: KeyboardEvent) {
    const toggle = () => canEdit && selection.toggle(link.id, !selected, event.shiftKey);
    const letters = [...groups.flat(), { key: "m", run: openMenu }, { key: "x", run: toggle }];
    const onRowItself = [
      { key: "Enter", run: () => open() },
      { key: " ", run: toggle },
    ];
    const command = commandFor(event, [
      ...(singleKeys ? letters : []),
      ...(event.target === event.currentTarget ? onRowItself : []),
    ]);
    if (!command) return;
    event.preventDefault();
    command.run();
  }

  return (
    <>
      <li
        tabIndex={tabStop ? 0 : -1}
        onClick={handleClick}
        onKeyDown={handleKeyDown}
        className={classNames(
          "group/row grid scroll-my-1 cursor-pointer grid-cols-[auto_minmax(0,1fr)_auto] items-center gap-x-3",
          "py-1.5 ps-3 pe-1.5 -outline-offset-2 last:rounded-b-card sm:ps-4 sm:pe-2 lg:flex lg:h-10 lg:py-0",
          // A finger opens the link's page wherever it lands, and never the short link or the destination.
          "pointer-coarse:[&_a[target]]:pointer-events-none max-sm:[&_a[target]]:pointer-events-none",
          !canEdit && "max-sm:gap-x-0",
          selected ? "bg-sunken/70" : "hover:bg-canvas",
        )}
      >
        <div className="flex items-center gap-3">
          {canEdit && (
            <Checkbox
              label={`Select ${link.code}`}
              hideLabel
              tabIndex={-1}
              checked={selected}
              onChange={(checked, { shiftKey }) => selection.toggle(link.id, checked, shiftKey)}
            />
          )}
          <SiteIcon link={link} active={active} className="max-sm:hidden" />
        </div>
        {/* A phone has room for it only below the checkbox. */}
        {fetches && (
          <SiteIcon
            link={link}
            active={active}
            className={classNames("row-start-2 sm:hidden", !canEdit && "me-3")}
          />
        )}
        <div className="min-w-0 lg:w-56 lg:shrink-0 xl:w-64">
          <ShortLink shortUrl={link.shortUrl} code={link.code} tabIndex={-1} />
        </div>
        <div className="col-span-2 col-start-2 row-start-2 flex min-w-0 flex-1 max-lg:pe-2">
          <RowDestination link={link} />
        </div>
        <div className="col-start-2 row-start-3 flex items-center gap-x-2 gap-y-1 max-lg:flex-wrap max-lg:py-1">
          {blocked && <Badge tone="danger">Blocked</Badge>}
          {!blocked && !link.enabled && <Badge>Off</Badge>}
          {!blocked && link.enabled && <AvailabilityBadge availability={availability} />}
          {link.broken && active && <Badge tone="danger">Broken</Badge>}
          {retired && <Badge tone="warning">Domain retired</Badge>}
          {link.trashedAt && link.archived && <Badge>Archived</Badge>}
          <RowIndicators link={link} />
          <RowTags tags={link.tagDetails} onPick={onPickTag} />
          {!personal && <RowCreator username={link.creator.username} />}
          <RowTime link={link} availability={availability} now={now} />
          <div className="flex justify-end max-lg:order-first lg:min-w-28">
            <RowClicks link={link} clicks={clicks} />
          </div>
        </div>
        <div className="col-start-3 row-start-3 flex self-end justify-self-end lg:-mx-1 lg:self-auto">
          {canEdit && <RowMainAction link={link} actions={actions} />}
        </div>
        <div className="col-start-3 row-start-1 flex items-center justify-end gap-2.5">
          {canEdit && !link.trashedAt && (
            <EnabledSwitch id={link.id} code={link.code} enabled={link.enabled} />
          )}
          <IconButton
            ref={menuButton}
            icon={Ellipsis}
            label={menuLabel}
            tabIndex={-1}
            aria-haspopup="menu"
            aria-expanded={menuAnchor !== null}
            className="aria-expanded:bg-sunken"
            onClick={openMenu}
          />
        </div>
      </li>
      {/* Outside the row, which would get the menu's clicks and keys, and the list, which may hold only rows. */}
      {menuAnchor &&
        createPortal(
          <RowMenu
            label={menuLabel}
            anchor={menuAnchor}
            groups={groups}
            singleKeys={singleKeys}
            onClose={() => setMenuAnchor(null)}
          />,
          menuAnchor.closest("main") ?? document.body,
        )}
    </>
  );
}
