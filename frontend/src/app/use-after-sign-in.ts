import { useRouteContext, useRouter, useSearch } from "@tanstack/react-router";

/** What follows signing in or up: the guest routes' guard sees the account and sends it on. */
export function useEnter(): () => Promise<void> {
  const router = useRouter();
  const { scope } = useRouteContext({ from: "/guest" });
  const { next, invitation } = useSearch({ from: "/guest" });
  return () => {
    scope.renew();
    // The guard would take an invitation that is still in the address for one that has just been opened.
    if (invitation) return router.navigate({ to: "/sign-in", search: { next }, replace: true });
    return router.invalidate();
  };
}
