import { getRouteApi, Outlet } from "@tanstack/react-router";
import { Provider } from "urql";
import { useAccountNotice } from "@/app/use-account-notice";
import { useGlobalShortcuts } from "@/app/use-global-shortcuts";
import { Toasts } from "@/components/toasts";
import { MemberHeader } from "./member-header";

const route = getRouteApi("/member");

export function MemberLayout() {
  const { api, viewer } = route.useRouteContext();
  useGlobalShortcuts();
  useAccountNotice(viewer);

  return (
    <Provider value={api.client}>
      <MemberHeader />
      <main className="page-width pt-5 pb-24 sm:pt-6">
        {/* The key keeps one account's drafts and selections from passing to the next. */}
        <Outlet key={viewer.id} />
      </main>
      {/* An Undo, and the links that a message names, are also one account's. */}
      <Toasts key={viewer.id} />
    </Provider>
  );
}
