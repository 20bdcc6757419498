import { useRouteContext, useRouter, useSearch } from "@tanstack/react-router";

/** Returns the callback to run after sign-in or sign-up. It reruns the guest route guard, which redirects. */
export function useAfterSignIn(): () => Promise<void> {
  const router = useRouter();
  const { scope } = useRouteContext({ from: "/guest" });
  const { next, invitation } = useSearch({ from: "/guest" });
  return () => {
    scope.renew();
    // Drop the used invitation from the URL, or the guard would redirect to the "already have an account" page.
    if (invitation) return router.navigate({ to: "/sign-in", search: { next }, replace: true });
    return router.invalidate();
  };
}
