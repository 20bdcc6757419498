import { useRouteContext, useRouter } from "@tanstack/react-router";

/** Returns a function that drops all cached data and runs the route guards again, as after signing out. */
export function useReloadSession(): () => Promise<void> {
  const router = useRouter();
  const { scope } = useRouteContext({ from: "__root__" });
  return () => {
    scope.renew();
    return router.invalidate();
  };
}
