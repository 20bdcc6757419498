import { getRouteApi, Outlet } from "@tanstack/react-router";
import { useState } from "react";
import { Provider } from "urql";
import { SignInAgain } from "@/app/sign-in-again";
import { useAccountNotice } from "@/app/use-account-notice";
import { useArrivalMessage } from "@/app/use-arrival-message";
import { useGlobalShortcuts } from "@/app/use-global-shortcuts";
import { useRoleNotice } from "@/app/use-role-notice";
import { useRememberWorkspace } from "@/app/usual-workspace";
import { lazyComponent, lazyPart } from "@/components/lazy";
import { Toasts } from "@/components/toasts";
import { useFeed } from "@/features/connection/use-feed";
import { useWorkspace, useWorkspaceIfMember } from "@/lib/workspace";
import { MemberHeader } from "./member-header";

const route = getRouteApi("/member");

const NotMemberPage = lazyPart(async () => (await import("@/app/pages/not-member-page")).NotMemberPage);

const StoppedNotice = lazyComponent(
  async () => (await import("@/features/webhooks/stopped-notice")).StoppedNotice,
  () => null,
);

export function MemberLayout() {
  const { api, viewer } = route.useRouteContext();
  const workspace = useWorkspaceIfMember();
  const [last, setLast] = useState({ workspace, viewerId: viewer.id });
  if (workspace && workspace !== last.workspace) setLast({ workspace, viewerId: viewer.id });
  useAccountNotice(viewer);
  useArrivalMessage();

  return (
    <Provider value={api.client}>
      {workspace ? (
        <WorkspacePages viewerId={viewer.id} />
      ) : (
        <NotMemberPage formerName={last.viewerId === viewer.id ? last.workspace?.name : undefined} />
      )}
      <SignInAgain viewer={viewer} />
      {/* The key drops the previous account's toasts, with their Undo buttons. */}
      <Toasts key={viewer.id} />
    </Provider>
  );
}

function WorkspacePages({ viewerId }: { viewerId: string }) {
  const workspace = useWorkspace();
  useFeed(route.useRouteContext().api);
  useGlobalShortcuts();
  useRememberWorkspace(viewerId, workspace.id);
  useRoleNotice(viewerId, workspace);
  return (
    <>
      <MemberHeader />
      {workspace.stoppedWebhooks > 0 && <StoppedNotice count={workspace.stoppedWebhooks} />}
      <main className="page-width pt-5 pb-24 max-sm:has-data-bottom-bar:pb-32 sm:pt-6">
        {/* The key keeps one account's drafts and selections from passing to the next. */}
        <Outlet key={viewerId} />
      </main>
    </>
  );
}
