import { getRouteApi, Link, Outlet, useNavigate } from "@tanstack/react-router";
import { Provider } from "urql";
import { Logo } from "@/components/logo";
import { Toasts } from "@/components/toasts";
import { SignOutButton } from "@/features/auth/sign-out-button";
import { ThemePicker } from "@/features/theme/theme-picker";

const route = getRouteApi("/member");

export function MemberLayout() {
  const { api, scope, viewer } = route.useRouteContext();
  const navigate = useNavigate();

  function leave() {
    scope.renew();
    void navigate({ to: "/sign-in" });
  }

  return (
    <Provider value={api.client}>
      <header className="border-b bg-surface">
        <div className="page-width flex h-14 items-center gap-2">
          <Link to="/" className="me-auto shrink-0 rounded-control">
            <Logo />
          </Link>
          <ThemePicker />
          <bdi className="ms-2 truncate font-medium text-ink-muted">{viewer.username}</bdi>
          <SignOutButton onSignedOut={leave} />
        </div>
      </header>
      <main className="page-width pt-6 pb-16 sm:pt-10">
        <Outlet />
      </main>
      <Toasts />
    </Provider>
  );
}
