import { createRootRouteWithContext, createRoute, notFound, redirect } from "@tanstack/react-router";
import { parseAdminSearch } from "@/features/admin/admin-search";
import { parseAnalyticsSearch, parseOverviewSearch } from "@/features/analytics/analytics-search";
import { challengeIn } from "@/features/auth/challenge";
import { getSignUpStatus } from "@/features/auth/sign-up-status";
import { takeFirstCursor } from "@/features/connection/feed-cursor";
import { type ListSearch, parseListSearch } from "@/features/link-list/list-search";
import { localPath, optionalText, parseSearch } from "@/lib/search-params";
import { addressedWorkspace, goToWorkspace, workspaces } from "@/lib/workspace";
import { addressedWorkspaceId } from "@/lib/workspace-address";
import { lazyLayout, lazyPage } from "./lazy-page";
import { LayoutErrorPage } from "./pages/error-page";
import type { SessionScope } from "./session-scope";
import { usualWorkspace } from "./usual-workspace";

const root = createRootRouteWithContext<{ scope: SessionScope }>()();

/** Whether the provider refused. "expired" does not count, as a repeated callback gets it after signing in. */
function isRefusal(search: string): boolean {
  const { error } = parseSearch(search);
  return error !== undefined && error !== "expired";
}

const tokenSearch = (raw: Record<string, unknown>): { token?: string } => ({
  token: optionalText(raw.token),
});

const guest = createRoute({
  getParentRoute: () => root,
  id: "guest",
  validateSearch: (raw): { next?: string; invitation?: string } => ({
    next: localPath(raw.next),
    invitation: optionalText(raw.invitation),
  }),
  async beforeLoad({ context, search, location }) {
    const { api, viewer, instance } = await context.scope.load();
    const { invitation } = search;
    if (viewer && invitation) throw redirect({ to: "/invited", search: { invitation }, replace: true });
    // Links that sign in, and the provider's answer, also have to work in a browser that is still signed in.
    const fromProvider = challengeIn(location.hash) !== undefined || isRefusal(location.searchStr);
    const signsIn = fromProvider || ["/reset", "/sign-in-link"].includes(location.pathname);
    if (viewer && !signsIn) throw redirect({ href: search.next ?? "/", replace: true });
    return { api, instance };
  },
  component: lazyLayout(async () => (await import("./layouts/guest-layout")).GuestLayout),
  errorComponent: LayoutErrorPage,
});

const signIn = createRoute({
  getParentRoute: () => guest,
  path: "sign-in",
  component: lazyPage(async () => (await import("./pages/sign-in-page")).SignInPage),
});

const signUp = createRoute({
  getParentRoute: () => guest,
  path: "sign-up",
  component: lazyPage(async () => (await import("./pages/sign-up-page")).SignUpPage),
});

const reset = createRoute({
  getParentRoute: () => guest,
  path: "reset",
  validateSearch: tokenSearch,
  component: lazyPage(async () => (await import("./pages/reset-page")).ResetPage),
});

const signInLink = createRoute({
  getParentRoute: () => guest,
  path: "sign-in-link",
  validateSearch: tokenSearch,
  component: lazyPage(async () => (await import("./pages/sign-in-link-page")).SignInLinkPage),
});

const signedIn = createRoute({
  getParentRoute: () => root,
  path: "signed-in",
  async beforeLoad({ context }) {
    const { api, viewer } = await context.scope.load();
    if (!viewer) throw redirect({ to: "/sign-in", replace: true });
    return { api };
  },
  component: lazyLayout(async () => (await import("./pages/signed-in-page")).SignedInPage),
  errorComponent: LayoutErrorPage,
});

const secondFactor = createRoute({
  getParentRoute: () => root,
  path: "second-factor",
  validateSearch: (raw): { next?: string } => ({ next: localPath(raw.next) }),
  async beforeLoad({ context, search }) {
    const { api, viewer } = await context.scope.load();
    if (!viewer) throw redirect({ to: "/sign-in", search: { next: search.next }, replace: true });
    return { api, viewer };
  },
  component: lazyLayout(async () => (await import("./pages/second-factor-page")).SecondFactorPage),
  errorComponent: LayoutErrorPage,
});

const forgot = createRoute({
  getParentRoute: () => guest,
  path: "forgot",
  component: lazyPage(async () => (await import("./pages/forgot-page")).ForgotPage),
});

const member = createRoute({
  getParentRoute: () => root,
  id: "member",
  async beforeLoad({ context, location }) {
    const { api, viewer, instance } = await context.scope.load();
    if (viewer && !viewer.needsSecondFactor) return { api, viewer, instance };
    // With no `next`, signing in leads to the workspace that was used last.
    const isStart = location.href === "/" && !addressedWorkspaceId.get();
    const guestPage = getSignUpStatus(instance) === "first-run" ? "/sign-up" : "/sign-in";
    throw redirect({
      to: viewer ? "/second-factor" : guestPage,
      search: { next: isStart ? undefined : location.href },
      replace: true,
    });
  },
  // Fetches the feed's cursor while the page's scripts load.
  loader: ({ context }) => addressedWorkspace(workspaces.get()) && takeFirstCursor(context.api.client),
  component: lazyLayout(async () => (await import("./layouts/member-layout")).MemberLayout),
  errorComponent: LayoutErrorPage,
});

const links = createRoute({
  getParentRoute: () => member,
  path: "/",
  validateSearch: (raw: Record<string, unknown>): ListSearch & { duplicate?: string } => ({
    ...parseListSearch(raw),
    duplicate: optionalText(raw.duplicate),
  }),
  component: lazyPage(async () => (await import("./pages/links-page")).LinksPage),
});

/** Where signing in through the provider ends by default. It picks the workspace, now that the account is known. */
const home = createRoute({
  getParentRoute: () => member,
  path: "home",
  async beforeLoad({ context }) {
    const usual = await usualWorkspace(context.api.client, context.viewer.id, workspaces.get());
    if (!usual || usual.personal) throw redirect({ to: "/", replace: true });
    goToWorkspace(usual, "/", { replace: true });
  },
});

/** The manifest's share target. It has one address for everybody, so the workspace is chosen here. */
const share = createRoute({
  getParentRoute: () => member,
  path: "share",
  async beforeLoad({ context, location }) {
    const editable = workspaces.get().filter(({ canEdit }) => canEdit);
    const usual = await usualWorkspace(context.api.client, context.viewer.id, editable);
    const href = `/${location.searchStr}`;
    if (!usual || usual.personal) throw redirect({ href, replace: true });
    goToWorkspace(usual, href, { replace: true });
  },
});

const linkImport = createRoute({
  getParentRoute: () => member,
  path: "import",
  component: lazyPage(async () => (await import("./pages/import-page")).ImportPage),
});

const compare = createRoute({
  getParentRoute: () => member,
  path: "import/compare",
  component: lazyPage(async () => (await import("./pages/compare-page")).ComparePage),
});

/** Parses `?tab=`. A page shows its first tab if it does not know the value. */
const tabSearch = (raw: Record<string, unknown>): { tab?: string } => ({ tab: optionalText(raw.tab) });

const link = createRoute({
  getParentRoute: () => member,
  path: "links/$linkId",
  validateSearch: (raw: Record<string, unknown>) => ({ ...tabSearch(raw), ...parseAnalyticsSearch(raw) }),
  component: lazyPage(async () => (await import("./pages/link-page")).LinkPage),
});

const analytics = createRoute({
  getParentRoute: () => member,
  path: "analytics",
  validateSearch: parseOverviewSearch,
  component: lazyPage(async () => (await import("./pages/analytics-page")).AnalyticsPage),
});

const health = createRoute({
  getParentRoute: () => member,
  path: "health",
  component: lazyPage(async () => (await import("./pages/health-page")).HealthPage),
});

const settings = createRoute({
  getParentRoute: () => member,
  path: "settings",
  validateSearch: (raw: Record<string, unknown>): { tab?: string; webhook?: string } => ({
    ...tabSearch(raw),
    webhook: optionalText(raw.webhook),
  }),
  beforeLoad({ search, location: { hash } }) {
    // Bookmarks may name these sections on the Account tab.
    if ((search.tab ?? "account") === "account" && ["password", "sessions"].includes(hash)) {
      throw redirect({ to: "/settings", search: { tab: "security" }, hash, replace: true });
    }
  },
  component: lazyPage(async () => (await import("./pages/settings-page")).SettingsPage),
});

const missedCodes = createRoute({
  getParentRoute: () => member,
  path: "health/missed",
  validateSearch: (raw): { domain?: string } => ({ domain: optionalText(raw.domain) }),
  component: lazyPage(async () => (await import("./pages/missed-codes-page")).MissedCodesPage),
});

const invited = createRoute({
  getParentRoute: () => member,
  path: "invited",
  validateSearch: (raw): { invitation?: string } => ({ invitation: optionalText(raw.invitation) }),
  component: lazyPage(async () => (await import("./pages/invited-page")).InvitedPage),
});

const verifyEmail = createRoute({
  getParentRoute: () => member,
  path: "verify-email",
  validateSearch: tokenSearch,
  component: lazyPage(async () => (await import("./pages/verify-email-page")).VerifyEmailPage),
});

const admin = createRoute({
  getParentRoute: () => member,
  path: "admin",
  validateSearch: parseAdminSearch,
  beforeLoad({ context }) {
    if (!context.viewer.admin) throw notFound();
  },
  component: lazyPage(async () => (await import("./pages/admin-page")).AdminPage),
});

// It is for people who are signed in, and for those who are not.
const join = createRoute({
  getParentRoute: () => root,
  path: "join",
  validateSearch: tokenSearch,
  async beforeLoad({ context, location }) {
    const session = await context.scope.load();
    if (!session.viewer?.needsSecondFactor) return session;
    throw redirect({ to: "/second-factor", search: { next: location.href }, replace: true });
  },
  component: lazyLayout(async () => (await import("./pages/join-page")).JoinPage),
  errorComponent: LayoutErrorPage,
});

const explorer = createRoute({
  getParentRoute: () => root,
  path: "explorer",
  beforeLoad: async ({ context }) => ({ viewer: (await context.scope.load()).viewer }),
  component: lazyLayout(async () => (await import("./pages/explorer-page")).ExplorerPage),
  errorComponent: LayoutErrorPage,
});

const restReference = createRoute({
  getParentRoute: () => root,
  path: "rest",
  beforeLoad: ({ context }) => context.scope.load().then(() => undefined),
  component: lazyLayout(async () => (await import("./pages/rest-page")).RestPage),
  errorComponent: LayoutErrorPage,
});

export const routeTree = root.addChildren([
  guest.addChildren([signIn, forgot, signUp, signInLink, reset]),
  member.addChildren([
    links,
    home,
    share,
    linkImport,
    compare,
    link,
    analytics,
    health,
    settings,
    missedCodes,
    invited,
    verifyEmail,
    admin,
  ]),
  join,
  signedIn,
  secondFactor,
  explorer,
  restReference,
]);
