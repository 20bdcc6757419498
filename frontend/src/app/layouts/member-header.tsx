import { getRouteApi, Link, useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { lazyDialog } from "@/components/lazy";
import { Logo } from "@/components/logo";
import { useSignOut } from "@/features/auth/use-sign-out";
import { ConnectionStatus } from "@/features/connection/connection-status";
import { useShortcuts } from "@/features/keyboard/use-shortcuts";
import { PaletteLauncher } from "@/features/palette/palette-launcher";
import { useWorkspaces } from "@/lib/workspace";
import { AccountMenu } from "./account-menu";
import { MainNav } from "./main-nav";
import { WorkspaceSwitcher } from "./workspace-switcher";

const route = getRouteApi("/member");

const AppPalette = lazyDialog(async () => (await import("@/app/app-palette")).AppPalette);
const ShortcutsDialog = lazyDialog(
  async () => (await import("@/features/keyboard/shortcuts-dialog")).ShortcutsDialog,
);
const CreateWorkspaceDialog = lazyDialog(
  async () => (await import("@/features/workspace-create/create-workspace-dialog")).CreateWorkspaceDialog,
);

export function MemberHeader() {
  const { api, scope, viewer } = route.useRouteContext();
  const navigate = useNavigate();
  const [shortcutsOpen, setShortcutsOpen] = useState(false);
  const showShortcuts = () => setShortcutsOpen(true);
  const [creating, setCreating] = useState(false);
  const createWorkspace = () => setCreating(true);
  const hasTeams = useWorkspaces().length > 1;
  useShortcuts({ "?": showShortcuts });

  const requestSignOut = useSignOut(() => {
    scope.renew();
    // The session has ended, so an import cannot go on either.
    void navigate({ to: "/sign-in", ignoreBlocker: true });
  });

  function signOut() {
    scope.expectSignOut();
    void requestSignOut();
  }

  return (
    <header className="border-b bg-surface">
      <div className="page-width flex flex-wrap items-center gap-x-1 max-sm:px-2.5 sm:gap-x-2 lg:flex-nowrap">
        {/* On a narrow screen it has a row of its own, so that the name stays readable. */}
        {hasTeams && <WorkspaceSwitcher onCreate={createWorkspace} />}
        <Link to="/" className="shrink-0 rounded-control max-[25rem]:hidden lg:order-first">
          <Logo compact />
        </Link>
        <MainNav admin={viewer.admin} />
        <ConnectionStatus store={api.socketStatus} />
        <PaletteLauncher>
          {(palette) => (
            <AppPalette
              {...palette}
              admin={viewer.admin}
              onCreateWorkspace={createWorkspace}
              onShowShortcuts={showShortcuts}
              onSignOut={signOut}
            />
          )}
        </PaletteLauncher>
        <AccountMenu
          viewer={viewer}
          onCreateWorkspace={createWorkspace}
          onShowShortcuts={showShortcuts}
          onSignOut={signOut}
        />
      </div>
      {shortcutsOpen && <ShortcutsDialog onClose={() => setShortcutsOpen(false)} />}
      {creating && <CreateWorkspaceDialog onClose={() => setCreating(false)} />}
    </header>
  );
}
