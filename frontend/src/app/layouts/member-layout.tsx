import { getRouteApi, Outlet } from "@tanstack/react-router";
import { Provider } from "urql";
import { useGlobalShortcuts } from "@/app/use-global-shortcuts";
import { Toasts } from "@/components/toasts";
import { MemberHeader } from "./member-header";

const route = getRouteApi("/member");

export function MemberLayout() {
  const { api } = route.useRouteContext();
  useGlobalShortcuts();

  return (
    <Provider value={api.client}>
      <MemberHeader />
      <main className="page-width pt-5 pb-24 sm:pt-6">
        <Outlet />
      </main>
      <Toasts />
    </Provider>
  );
}
