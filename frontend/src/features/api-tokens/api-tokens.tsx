import { Link } from "@tanstack/react-router";
import { KeyRound } from "lucide-react";
import { useRef, useState } from "react";
import { useClient, useQuery } from "urql";
import { ConfirmDialog } from "@/components/confirm-dialog";
import { EmptyState } from "@/components/empty-state";
import { LoadingState } from "@/components/loading-state";
import { Section, SectionBody, SectionRows } from "@/components/section";
import { Snippet } from "@/components/snippet";
import { graphql } from "@/lib/api/graphql";
import { errorMessageOf } from "@/lib/api/use-submit";
import { useNow } from "@/lib/use-now";
import { CreateToken } from "./create-token";
import { curlExample } from "./curl-example";
import { type Token, TokenFragment, TokenRow } from "./token-row";

const TokensQuery = graphql(`query ApiTokens { apiTokens { ...TokenRow } }`, [TokenFragment]);

const RevokeMutation = graphql(`
  mutation RevokeToken($id: ID!) {
    payload: apiTokenRevoke(id: $id) { userErrors { field message } }
  }
`);

export function ApiTokens() {
  const client = useClient();
  const now = useNow();
  const panel = useRef<HTMLDivElement>(null);
  const revoked = useRef(false);
  const [target, setTarget] = useState<Token>();
  const [{ data, error }, reload] = useQuery({ query: TokensQuery, requestPolicy: "cache-and-network" });

  function confirmRevoke(token: Token) {
    revoked.current = false;
    setTarget(token);
  }

  async function revoke(id: string) {
    const failure = errorMessageOf(await client.mutation(RevokeMutation, { id }));
    revoked.current = !failure;
    return failure;
  }

  return (
    <div ref={panel} className="flex flex-col gap-6">
      <Section
        title="API tokens"
        description="A token lets a program work with your links. It can never manage your account."
        action={<CreateToken />}
      >
        {!data || error ? (
          <LoadingState error={error} onRetry={reload} />
        ) : data.apiTokens.length === 0 ? (
          <div className="border-t">
            <EmptyState
              icon={KeyRound}
              title="No tokens yet"
              description="Make one for each program, so that you can revoke them one by one."
            />
          </div>
        ) : (
          <SectionRows>
            {data.apiTokens.map((token) => (
              <TokenRow key={token.id} token={token} now={now} onRevoke={() => confirmRevoke(token)} />
            ))}
          </SectionRows>
        )}
      </Section>
      <Section
        title="Shorten from a terminal"
        description={
          <>
            One request makes a link. For everything else there is GraphQL, which you can try in the{" "}
            <Link to="/explorer" className="text-link">
              API explorer
            </Link>
            .
          </>
        }
      >
        <SectionBody>
          <Snippet label="Command" text={curlExample("$TOKEN")} />
        </SectionBody>
      </Section>
      {target && (
        <ConfirmDialog
          open
          onClose={() => setTarget(undefined)}
          finalFocus={() => (revoked.current ? panel.current?.querySelector("button") : true)}
          title={`Revoke ${target.name}?`}
          description="Programs that use it stop working at once. The links that it made stay."
          action="Revoke"
          onConfirm={() => revoke(target.id)}
        />
      )}
    </div>
  );
}
