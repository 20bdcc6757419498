import { useRouteContext, useRouter } from "@tanstack/react-router";

/** What follows signing in or up: the guest routes' guard sees the account and sends it on. */
export function useEnter(): () => Promise<void> {
  const router = useRouter();
  const { scope } = useRouteContext({ from: "/guest" });
  return () => {
    scope.renew();
    return router.invalidate();
  };
}
