import type { VariablesOf } from "gql.tada";
import type { Client, CombinedError } from "urql";
import { ApplyChannelsMutation } from "@/lib/api/channels";
import { formatLinkCount } from "@/lib/format";

type Payload = { userErrors: readonly { field: string | null; message: string }[] };
type Outcome = { data?: { payload: Payload }; error?: CombinedError };

/** Applies channels to one link or many. The outcome is as `useSubmit` takes it. */
export async function applyChannels(
  client: Client,
  variables: VariablesOf<typeof ApplyChannelsMutation>,
): Promise<Outcome> {
  const { data, error } = await client.mutation(ApplyChannelsMutation, variables);
  return { data: data && { payload: firstFailure(data.batch) }, error };
}

/** A batch's own errors, or else those of its first link that failed, with how many did. */
function firstFailure({ userErrors, results }: Payload & { results: readonly Payload[] }): Payload {
  const failures = results.flatMap((result) => result.userErrors);
  const [first] = failures;
  if (!first) return { userErrors };
  if (results.length === 1) return { userErrors: failures };
  const count = `${failures.length} of ${formatLinkCount(results.length)} did not get the channels.`;
  return { userErrors: [{ field: null, message: `${count} ${first.message}` }] };
}
