import { loadSession, type Session, sessionChannelName } from "@/features/auth/session";
import { shownAccountId } from "@/lib/api/account";
import { createApi } from "@/lib/api/client";
import { waitForMutations } from "@/lib/api/pending-mutations";
import { appUrls } from "@/lib/app-urls";
import { reloadWorkspaces } from "@/lib/workspace";
import { cache } from "./cache";

type Viewer = Session["viewer"];

/** How often a visible tab asks whether its account's role or memberships have changed. */
const checkInterval = 30_000;

/** What decides which pages an account can open. */
const accessFields = ["id", "admin", "needsSecondFactor"] as const;

/** The account of the browser's cookie, or undefined if the server cannot say. It bypasses every cache. */
async function fetchViewer(): Promise<Viewer | undefined> {
  // The socket can close before this tab's own sign-out is answered, which must not look like an expired session.
  await waitForMutations();
  const answer: { data?: { viewer: Viewer }; errors?: unknown } | undefined = await fetch(
    appUrls(document.baseURI).endpoint,
    {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({
        query: "query CurrentViewer { viewer { id username admin needsSecondFactor } }",
      }),
    },
  )
    .then((response) => response.json())
    .catch(() => undefined);
  return answer?.errors ? undefined : answer?.data?.viewer;
}

/**
 * Holds the API client of the current session, so that nothing cached passes from one account to the next.
 * It calls `onChanged` when the session has ended, belongs to another account, or may open other pages.
 * If it has ended after `expectSignOut`, it calls `onSignedOut` instead.
 */
export function createSessionScope(onChanged: () => void, onSignedOut: () => void) {
  const otherTabs = new BroadcastChannel(sessionChannelName);
  let current = open();

  function open() {
    // A refusal alone proves nothing: a proxy that strips cookies from WebSockets would cause a sign-in loop.
    const api = createApi({ cache, onRefused: () => void check() });
    const session: { api: typeof api; viewer?: Viewer; hasWorkspaces?: boolean; signingOut?: boolean } = {
      api,
    };
    return session;
  }

  async function check() {
    const checked = current;
    if (checked.viewer === undefined) return;
    let viewer = await fetchViewer();
    // Signing in again ends the old session, which can be noticed just before the new cookie arrives.
    if (viewer === null && checked.viewer) viewer = await fetchViewer();
    if (viewer === undefined || checked !== current) return;
    if (accessFields.every((field) => viewer?.[field] === checked.viewer?.[field])) {
      // The client stays, so that a change of role in the workspace loses nothing that is on the page.
      if (viewer && !viewer.needsSecondFactor) await reloadWorkspaces(checked.api.client);
      return;
    }
    current = open();
    if (viewer === null && checked.signingOut) onSignedOut();
    else onChanged();
  }

  function checkIfInUse() {
    if (current.viewer && document.visibilityState === "visible") void check();
  }

  otherTabs.addEventListener("message", () => void check());
  window.addEventListener("focus", checkIfInUse);
  document.addEventListener("visibilitychange", checkIfInUse);
  window.setInterval(checkIfInUse, checkInterval);

  return {
    async load() {
      const loading = current;
      const { api } = loading;
      const session = await loadSession(api.client);
      loading.viewer = session.viewer;
      api.accountId.set(session.viewer?.id);
      if (loading === current) shownAccountId.set(session.viewer?.id);
      if (session.viewer && !session.viewer.needsSecondFactor && !loading.hasWorkspaces) {
        const error = await reloadWorkspaces(api.client);
        if (error) throw error;
        loading.hasWorkspaces = true;
      }
      return { api, ...session };
    },
    /** Call before signing out, whose answer may never come. */
    expectSignOut() {
      current.signingOut = true;
    },
    /** Call after signing in or out, and then navigate. */
    renew() {
      current = open();
      otherTabs.postMessage("changed");
    },
  };
}

export type SessionScope = ReturnType<typeof createSessionScope>;
