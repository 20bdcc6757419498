import { useQuery } from "urql";
import { LoadingState } from "@/components/loading-state";
import { NoRows, Section, SectionRows } from "@/components/section";
import { graphql } from "@/lib/api/graphql";
import { useNow } from "@/lib/use-now";
import { type Token, TokenFragment, TokenRow } from "./token-row";

const MemberTokensQuery = graphql(
  `query MemberTokens { workspace { id members { userId username role apiTokens { ...TokenRow } } } }`,
  [TokenFragment],
);

export function MemberTokens({ viewerId, onRevoke }: { viewerId: string; onRevoke: (token: Token) => void }) {
  const now = useNow();
  const [{ data, error }, reload] = useQuery({
    query: MemberTokensQuery,
    requestPolicy: "cache-and-network",
  });
  const rows = data?.workspace.members
    .filter(({ userId }) => userId !== viewerId)
    .flatMap(({ username, role, apiTokens }) =>
      (apiTokens ?? []).map((token) => (
        <TokenRow
          key={token.id}
          token={token}
          maker={username}
          canEdit={role !== "VIEWER"}
          now={now}
          onRevoke={() => onRevoke(token)}
        />
      )),
    );
  return (
    <Section title="Other members’ tokens" description="As an owner, you can revoke any token of this team.">
      {!rows || error ? (
        <LoadingState error={error} onRetry={reload} />
      ) : rows.length === 0 ? (
        <NoRows>Nobody else has a token.</NoRows>
      ) : (
        <SectionRows>{rows}</SectionRows>
      )}
    </Section>
  );
}
