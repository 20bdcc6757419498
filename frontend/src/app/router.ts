import { createRouter } from "@tanstack/react-router";
import { addresses } from "@/lib/app-urls";
import { parseSearch, stringifySearch } from "@/lib/search-params";
import { ErrorPage } from "./pages/error-page";
import { NotFoundPage } from "./pages/not-found-page";
import { routeTree } from "./routes";
import { createSessionScope } from "./session-scope";

// The routes' guards run again, and lead to sign-in with the way back.
const scope = createSessionScope((): void => void router.invalidate());

export const router = createRouter({
  routeTree,
  basepath: addresses(document.baseURI).basepath,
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
