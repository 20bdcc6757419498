import { getRouteApi, Link, Outlet, useNavigate } from "@tanstack/react-router";
import { Provider } from "urql";
import { useGlobalShortcuts } from "@/app/use-global-shortcuts";
import { Logo } from "@/components/logo";
import { Toasts } from "@/components/toasts";
import { SignOutButton } from "@/features/auth/sign-out-button";
import { ConnectionStatus } from "@/features/connection/connection-status";
import { ShortcutsButton } from "@/features/keyboard/shortcuts-button";
import { ThemePicker } from "@/features/theme/theme-picker";
import { MainNav } from "./main-nav";

const route = getRouteApi("/member");

export function MemberLayout() {
  const { api, scope, viewer } = route.useRouteContext();
  const navigate = useNavigate();
  useGlobalShortcuts();

  function goToSignIn() {
    scope.renew();
    void navigate({ to: "/sign-in" });
  }

  return (
    <Provider value={api.client}>
      <header className="border-b bg-surface">
        <div className="page-width flex flex-wrap items-center gap-x-2">
          <Link to="/" className="my-3.25 shrink-0 rounded-control">
            <Logo />
          </Link>
          <MainNav admin={viewer.admin} />
          <div className="flex min-w-0 flex-1 items-center justify-end gap-2">
            <ConnectionStatus store={api.socketStatus} />
            <ShortcutsButton />
            <ThemePicker />
            <bdi className="ms-1 truncate font-medium text-ink-muted">{viewer.username}</bdi>
            <SignOutButton onSignedOut={goToSignIn} />
          </div>
        </div>
      </header>
      <main className="page-width pt-6 pb-24 sm:pt-8">
        <Outlet />
      </main>
      <Toasts />
    </Provider>
  );
}
