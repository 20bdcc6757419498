import { useClient, useQuery } from "urql";
import { describeError } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";
import type { Role } from "@/lib/roles";
import { useNow } from "@/lib/use-now";
import { useWorkspace } from "@/lib/workspace";
import { affectsMore, effectsOf } from "./effects";

const EffectsQuery = graphql(`
  query MemberEffects($isOwner: Boolean!, $canEdit: Boolean!) {
    workspace {
      id
      members { userId username role disabled apiTokens { id name scopes expiresAt lastUsedAt } }
      invitations @include(if: $isOwner) { id email note role creatorName }
    }
    webhooks @include(if: $isOwner) { id url description state creatorName }
    reports: sharedReports @include(if: $canEdit) { id shortUrl tag creatorName }
  }
`);

/** Reads from the server what giving a member a role would do, or removing them if it is null. */
export function useMemberEffects(userId: string, role: Role | null) {
  const client = useClient();
  const now = useNow();
  const { isOwner, canEdit } = useWorkspace();
  const variables = { isOwner, canEdit };
  const [{ data, error }, reload] = useQuery({
    query: EffectsQuery,
    variables,
    requestPolicy: "network-only",
  });
  // The data is null after a refusal, which an owner who has just stepped down gets.
  const effects = data
    ? effectsOf({ ...data.workspace, webhooks: data.webhooks, reports: data.reports }, userId, role, now)
    : undefined;

  /** Reads again, as the dialog may have been open for long. Resolves to a reason not to go on, if there is one. */
  async function recheck(): Promise<string | undefined> {
    const result = await client.query(EffectsQuery, variables, { requestPolicy: "network-only" });
    if (!result.data || result.error) return describeError(result.error);
    const current = effectsOf(
      { ...result.data.workspace, webhooks: result.data.webhooks, reports: result.data.reports },
      userId,
      role,
      now,
    );
    if (!current || !effects || !affectsMore(current, effects)) return undefined;
    return "This now affects more than was shown. Check the list, and confirm again.";
  }

  return { effects, loaded: Boolean(data) && !error, error, reload, recheck };
}
