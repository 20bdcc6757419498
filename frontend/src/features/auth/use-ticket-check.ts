import { useQuery } from "urql";
import { describeError, hasCode } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";

const queries = {
  invitation: graphql(`
    query CheckInvitation($secret: String!) {
      check: invitationCheck(invitation: $secret) { userErrors { message } }
    }
  `),
  reset: graphql(`
    query CheckResetLink($secret: String!) { check: resetLinkCheck(token: $secret) { userErrors { message } } }
  `),
};

/** Why an invitation or a reset link does not work. If the server cannot say, its form is worth trying. */
export function useTicketCheck(kind: keyof typeof queries, secret?: string) {
  const [{ data, error }] = useQuery({
    query: queries[kind],
    variables: { secret: secret ?? "" },
    pause: !secret,
    requestPolicy: "network-only",
  });
  if (!secret) return { checking: false };
  const problem = hasCode(error, "FORBIDDEN") ? describeError(error) : data?.check.userErrors[0]?.message;
  return { checking: !data && !error, problem };
}
