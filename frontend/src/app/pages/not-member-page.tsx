import { getRouteApi, useParams } from "@tanstack/react-router";
import { DoorClosed } from "lucide-react";
import { useLinkElsewhere } from "@/app/use-link-elsewhere";
import { useReloadSession } from "@/app/use-reload-session";
import { Button, buttonClass } from "@/components/button";
import { EmptyState } from "@/components/empty-state";
import { useSignOut } from "@/features/auth/use-sign-out";
import { useWorkspaces, workspaceHref } from "@/lib/workspace";
import { LinkElsewhere } from "./missing-link-page";

const route = getRouteApi("/member");

/** `formerName` is the workspace's name if the user was in it while this page was open. */
export function NotMemberPage({ formerName }: { formerName?: string }) {
  const { viewer } = route.useRouteContext();
  const reloadSession = useReloadSession();
  const workspaces = useWorkspaces();
  const elsewhere = useLinkElsewhere(useParams({ strict: false }).linkId);
  // The route guard then asks for a sign-in, and comes back to this address.
  const signOut = useSignOut(reloadSession);

  if (elsewhere)
    return (
      <main className="page-width pt-[10dvh]">
        <LinkElsewhere workspace={elsewhere} />
      </main>
    );
  return (
    <main className="page-width wrap-anywhere pt-[10dvh]">
      <title>Not a member · Linnet</title>
      <div role="alert">
        <EmptyState
          icon={DoorClosed}
          heading="h1"
          title={formerName ? `You are no longer in ${formerName}` : "You are not in this workspace"}
          description={
            formerName
              ? "You left it, an owner removed you, or it was deleted."
              : `You are signed in as ${viewer.username}. Ask one of its owners for an invitation, if it still exists.`
          }
        />
      </div>
      <nav aria-label="Your workspaces" className="mx-auto flex max-w-xs flex-col gap-2">
        {workspaces.map((workspace) => (
          <a key={workspace.id} href={workspaceHref(workspace)} className={buttonClass()}>
            <span className="truncate">
              Go to {workspace.personal ? "your personal links" : <bdi>{workspace.name}</bdi>}
            </span>
          </a>
        ))}
        <Button variant="ghost" onClick={signOut}>
          Sign in as someone else
        </Button>
      </nav>
    </main>
  );
}
