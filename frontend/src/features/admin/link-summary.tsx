import { Link } from "@tanstack/react-router";
import type { ResultOf } from "gql.tada";
import { CornerDownRight } from "lucide-react";
import { Badge } from "@/components/badge";
import { RelativeTime } from "@/components/relative-time";
import { RowMeta, RowTitle } from "@/components/row";
import { graphql } from "@/lib/api/graphql";
import { displayUrl, formatCountOf } from "@/lib/format";
import { cardOf } from "@/lib/social-card";
import { CardSummary } from "./card-summary";

export const AdminLinkFragment = graphql(`
  fragment AdminLinkSummary on AdminLink @_unmask {
    id url destinations shortUrl title status blockReason blockedByAdmin clicks createdAt
    owner { id username disabled }
    creator { id username }
    socialCard { title description imageUrl }
    workspace { id name personal }
  }
`);

type AdminLink = ResultOf<typeof AdminLinkFragment>;

const badges = {
  ACTIVE: null,
  BLOCKED: <Badge tone="danger">Blocked</Badge>,
  DISABLED: <Badge>Off</Badge>,
  EXPIRED: <Badge tone="warning">Expired</Badge>,
  SCHEDULED: <Badge>Scheduled</Badge>,
  TRASHED: <Badge tone="warning">In the trash</Badge>,
};

type Props = {
  link: AdminLink;
  now: number;
  deleted?: boolean;
  ownerDeleted?: boolean;
  formerTeamName?: string | null;
};

/** Any user's link. The URLs are plain text, because the links that admins inspect may be dangerous. */
export function LinkSummary({ link, now, deleted, ownerDeleted, formerTeamName }: Props) {
  return (
    <>
      <RowTitle>
        <span dir="ltr">{displayUrl(link.shortUrl)}</span>
        {deleted ? <Badge>Deleted</Badge> : badges[link.status]}
        {link.title && (
          <bdi title={link.title} className="max-w-full truncate font-normal text-ink-muted">
            {link.title}
          </bdi>
        )}
      </RowTitle>
      {[...new Set([link.url, ...link.destinations])].map((url) => (
        <p key={url} className="flex gap-1.5 text-caption text-ink-muted">
          <CornerDownRight className="mt-0.5 size-3.5 shrink-0" />
          <Destination url={url} />
        </p>
      ))}
      {link.socialCard && <CardSummary card={cardOf(link.socialCard)} />}
      <RowMeta>
        <Ownership link={link} ownerDeleted={ownerDeleted} formerTeamName={formerTeamName} /> ·{" "}
        {formatCountOf(link.clicks, "click")} · Created <RelativeTime instant={link.createdAt} now={now} />
      </RowMeta>
      {link.blockReason && (
        <p className="text-caption text-danger">
          {link.blockedByAdmin && "Blocked by an admin: "}
          <bdi>{link.blockReason}</bdi>
        </p>
      )}
    </>
  );
}

function Ownership({
  link,
  ownerDeleted,
  formerTeamName,
}: Pick<Props, "link" | "ownerDeleted" | "formerTeamName">) {
  const { owner, creator, workspace } = link;
  const madeBy = (
    <>
      {" "}
      · Made by <AccountLink account={creator} />
    </>
  );
  if (workspace && !workspace.personal) {
    return (
      <>
        Team{" "}
        <Link
          to="/admin"
          search={{ tab: "links", workspace: workspace.id }}
          aria-label={`Links of the team ${workspace.name}`}
          className="rounded-sm underline underline-offset-2"
        >
          <bdi>{workspace.name}</bdi>
        </Link>
        {madeBy}
      </>
    );
  }
  if (formerTeamName) {
    return (
      <>
        Team <bdi>{formerTeamName}</bdi> (deleted){madeBy}
      </>
    );
  }
  return (
    <>
      <Owner owner={owner} deleted={ownerDeleted} />
      {creator.id !== owner.id && madeBy}
    </>
  );
}

function AccountLink({ account: { id, username } }: { account: AdminLink["creator"] }) {
  return (
    <Link
      to="/admin"
      search={{ tab: "links", owner: id }}
      aria-label={`Links of ${username}`}
      className="rounded-sm underline underline-offset-2"
    >
      <bdi>{username}</bdi>
    </Link>
  );
}

function Owner({ owner, deleted }: { owner: AdminLink["owner"]; deleted?: boolean }) {
  if (deleted) {
    return (
      <>
        <bdi>{owner.username}</bdi> (account deleted)
      </>
    );
  }
  return (
    <>
      <AccountLink account={owner} />
      {owner.disabled && " (disabled)"}
    </>
  );
}

export function Destination({ url }: { url: string }) {
  return (
    <span dir="ltr" title={url} className="line-clamp-3 break-all">
      {url}
    </span>
  );
}
