import { Link } from "@tanstack/react-router";
import { Link2 } from "lucide-react";
import { buttonClass } from "@/components/button";
import { EmptyState } from "@/components/empty-state";
import { lazyPart } from "@/components/lazy";
import { useWorkspace, useWorkspaces, workspaceHref } from "@/lib/workspace";

const MovePersonalLinks = lazyPart(async () => (await import("./move-personal-links")).MovePersonalLinks);

const maxTeams = 3;

/** The list of a workspace that has no links. A personal one points to the user's teams, where they may be. */
export function NoLinks() {
  const { personal, canEdit, isOwner } = useWorkspace();
  const teams = useWorkspaces().filter((each) => !each.personal);
  if (!canEdit) {
    return (
      <EmptyState icon={Link2} title="No links yet" description="The links that editors make appear here." />
    );
  }
  return (
    <EmptyState
      icon={Link2}
      title="No links yet"
      description="Paste a URL anywhere and press Enter. The short link is copied to your clipboard."
    >
      <Link to="/import" className={buttonClass()}>
        Import from another shortener
      </Link>
      {!personal && isOwner && (
        <Link to="/settings" search={{ tab: "members" }} className={buttonClass()}>
          Invite your team
        </Link>
      )}
      {!personal && isOwner && <MovePersonalLinks />}
      {personal &&
        teams.slice(0, maxTeams).map((team) => (
          <a key={team.id} href={workspaceHref(team)} className={buttonClass()}>
            Go to <bdi className="max-w-40 truncate">{team.name}</bdi>
          </a>
        ))}
    </EmptyState>
  );
}
