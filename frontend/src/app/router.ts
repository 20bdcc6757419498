import { createRouter } from "@tanstack/react-router";
import { appUrls } from "@/lib/app-urls";
import { parseSearch, stringifySearch } from "@/lib/search-params";
import { addressedWorkspaceId, workspaceBasepath, workspaceIdIn } from "@/lib/workspace-address";
import { ErrorPage } from "./pages/error-page";
import { NotFoundPage } from "./pages/not-found-page";
import { routeTree } from "./routes";
import { createSessionScope } from "./session-scope";

const { basepath } = appUrls(document.baseURI);
addressedWorkspaceId.set(workspaceIdIn(location.pathname, basepath));

const scope = createSessionScope(
  // When the session ends, rerun the route guards. They redirect to sign-in and remember the current page.
  (): void => void router.invalidate(),
  // After a sign-out, the next person must not land on this one's page.
  (): void => void router.navigate({ to: "/sign-in", ignoreBlocker: true }),
);

export const router = createRouter({
  routeTree,
  basepath: workspaceBasepath(addressedWorkspaceId.get(), basepath),
  context: { scope },
  parseSearch,
  stringifySearch,
  notFoundMode: "root",
  defaultErrorComponent: ErrorPage,
  defaultNotFoundComponent: NotFoundPage,
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
