import type { Role } from "@/lib/roles";

export type Token = {
  id: string;
  name: string;
  scopes: readonly string[];
  expiresAt: string | null;
  lastUsedAt: string | null;
};
type Invitation = { id: string; email: string | null; note: string; role: Role; creatorName: string };
type Webhook = { id: string; url: string; description: string; state: string; creatorName: string };
type Report = { id: string; shortUrl: string | null; tag: string | null; creatorName: string };

type Member = {
  userId: string;
  username: string;
  role: Role;
  disabled: boolean;
  apiTokens: readonly Token[] | null;
};
type Team = {
  members: readonly Member[];
  invitations?: readonly Invitation[];
  webhooks?: readonly Webhook[];
  reports?: readonly Report[];
};

export type Effects = {
  /** The change would leave the team without an owner who can sign in, so the server refuses it. */
  lastOwner: boolean;
  stopped: Token[];
  readOnly: Token[];
  voided: Invitation[];
  webhooks: Webhook[];
  reports: Report[];
};

/** What follows from giving a member a role, or from removing them if it is null. Undefined for a non-member. */
export function effectsOf(team: Team, userId: string, role: Role | null, now: number): Effects | undefined {
  const member = team.members.find((each) => each.userId === userId);
  if (!member) return undefined;
  const working = (member.apiTokens ?? []).filter(
    ({ expiresAt }) => !expiresAt || Date.parse(expiresAt) > now,
  );
  const losesEditing = role === "VIEWER" && member.role !== "VIEWER";
  const writing = losesEditing
    ? working.filter(({ scopes }) => scopes.some((scope) => scope !== "READ"))
    : [];
  const losesOwning = member.role === "OWNER" && role !== "OWNER";
  return {
    lastOwner:
      losesOwning && !team.members.some((each) => each !== member && each.role === "OWNER" && !each.disabled),
    stopped: role === null ? working : writing.filter((token) => !canRead(token)),
    readOnly: writing.filter(canRead),
    voided: losesOwning
      ? (team.invitations ?? []).filter((each) => each.creatorName === member.username)
      : [],
    webhooks: losesOwning
      ? (team.webhooks ?? []).filter(
          (each) => each.creatorName === member.username && each.state === "ACTIVE",
        )
      : [],
    reports:
      role === null || losesEditing
        ? (team.reports ?? []).filter((each) => each.creatorName === member.username)
        : [],
  };
}

function canRead({ scopes }: Token): boolean {
  return scopes.some((scope) => scope !== "CREATE");
}

/** Whether a change would now affect a token, an invitation, a webhook or a report that was not shown. */
export function affectsMore(current: Effects, shown: Effects): boolean {
  return (["stopped", "readOnly", "voided", "webhooks", "reports"] as const).some((list) =>
    current[list].some(({ id }) => !shown[list].some((each) => each.id === id)),
  );
}
