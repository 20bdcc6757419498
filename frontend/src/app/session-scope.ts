import { loadSession } from "@/features/auth/session";
import { createApi } from "@/lib/api/client";
import { cache } from "./cache";

/** Holds the API client of the current session, so that nothing cached passes from one account to the next. */
export function createSessionScope(onEnded: () => void) {
  let current = open();

  function open() {
    const api = createApi({
      cache,
      // Confirmed first: a proxy that strips the cookie from sockets must not cause a loop of sign-ins.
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
