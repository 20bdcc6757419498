import { getRouteApi, Outlet } from "@tanstack/react-router";
import { Provider } from "urql";
import { Logo } from "@/components/logo";
import { ThemePicker } from "@/features/theme/theme-picker";

const route = getRouteApi("/guest");

export function GuestLayout() {
  const { api } = route.useRouteContext();
  return (
    <Provider value={api.client}>
      <header className="page-width flex h-14 items-center justify-between">
        <Logo />
        <ThemePicker />
      </header>
      <main className="mx-auto max-w-md px-4 pt-[10dvh] pb-12">
        <Outlet />
      </main>
    </Provider>
  );
}
