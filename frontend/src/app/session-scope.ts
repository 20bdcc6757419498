import { loadSession } from "@/features/auth/session";
import { createApi } from "@/lib/api/client";
import { cache } from "./cache";

/** Holds the API client of the current session, so that nothing cached passes from one account to the next. */
export function createSessionScope(onEnded: () => void) {
  let current = open();

  function open() {
    const api = createApi({
      cache,
      // Check the session first. Otherwise a proxy that strips cookies from WebSockets would cause a sign-in loop.
      async onUnauthenticated() {
        const session = await loadSession(api.client, "network-only").catch(() => undefined);
        if (session?.viewer !== null || api !== current) return;
        current = open();
        onEnded();
      },
    });
    return api;
  }

  return {
    async load() {
      const api = current;
      return { api, ...(await loadSession(api.client)) };
    },
    /** Call after signing in or out, and then navigate. */
    renew() {
      current = open();
    },
  };
}

export type SessionScope = ReturnType<typeof createSessionScope>;
