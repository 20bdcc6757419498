import { getRouteApi, Link, useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { lazyDialog } from "@/components/lazy";
import { Logo } from "@/components/logo";
import { useSignOut } from "@/features/auth/use-sign-out";
import { ConnectionStatus } from "@/features/connection/connection-status";
import { useShortcuts } from "@/features/keyboard/use-shortcuts";
import { PaletteLauncher } from "@/features/palette/palette-launcher";
import { AccountMenu } from "./account-menu";
import { MainNav } from "./main-nav";

const route = getRouteApi("/member");

const AppPalette = lazyDialog(async () => (await import("@/app/app-palette")).AppPalette);
const ShortcutsDialog = lazyDialog(
  async () => (await import("@/features/keyboard/shortcuts-dialog")).ShortcutsDialog,
);

export function MemberHeader() {
  const { api, scope, viewer } = route.useRouteContext();
  const navigate = useNavigate();
  const [shortcutsOpen, setShortcutsOpen] = useState(false);
  const showShortcuts = () => setShortcutsOpen(true);
  useShortcuts({ "?": showShortcuts });

  const signOut = useSignOut(() => {
    scope.renew();
    void navigate({ to: "/sign-in" });
  });

  return (
    <header className="border-b bg-surface">
      <div className="page-width flex h-13 items-center gap-1 max-sm:px-2.5 sm:gap-2">
        <Link to="/" className="shrink-0 rounded-control max-[25rem]:hidden">
          <Logo compact />
        </Link>
        <MainNav admin={viewer.admin} />
        <ConnectionStatus store={api.socketStatus} />
        <PaletteLauncher>
          {(palette) => (
            <AppPalette
              {...palette}
              admin={viewer.admin}
              onShowShortcuts={showShortcuts}
              onSignOut={signOut}
            />
          )}
        </PaletteLauncher>
        <AccountMenu viewer={viewer} onShowShortcuts={showShortcuts} onSignOut={signOut} />
      </div>
      {shortcutsOpen && <ShortcutsDialog onClose={() => setShortcutsOpen(false)} />}
    </header>
  );
}
