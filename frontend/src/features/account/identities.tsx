import type { ResultOf } from "gql.tada";
import { useClient, useQuery } from "urql";
import { Button } from "@/components/button";
import { LoadingState } from "@/components/loading-state";
import { Notice } from "@/components/notice";
import { useProviderError } from "@/components/provider-error";
import { RelativeTime } from "@/components/relative-time";
import { Row, RowMeta, RowTitle } from "@/components/row";
import { Section, SectionBody, SectionRows } from "@/components/section";
import type { Task } from "@/components/tasks/task";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import { useProviderName, useProviderProblem } from "@/lib/api/use-provider";
import { useSubmit } from "@/lib/api/use-submit";
import { isolate } from "@/lib/format";
import { useNow } from "@/lib/use-now";

const IdentitiesQuery = graphql(`
  query Identities { security { identities { id issuer label groupNames lastUsedAt } } }
`);

const ConnectMutation = graphql(`
  mutation ConnectIdentity { payload: identityConnectStart { url userErrors { field message } } }
`);

const RemoveMutation = graphql(`
  mutation RemoveIdentity($id: ID!) { payload: identityRemove(id: $id) { userErrors { field message } } }
`);

type Identity = ResultOf<typeof IdentitiesQuery>["security"]["identities"][number];

const shownGroups = 20;

function disconnect({ id, label }: Identity): Task {
  return {
    dialog: {
      title: `Disconnect ${isolate(label)}?`,
      description:
        "You can no longer sign in to this account with it, and you lose the roles that its groups gave you.",
      submitLabel: "Disconnect",
    },
    run: (client) => client.mutation(RemoveMutation, { id }),
    successMessage: `Disconnected ${isolate(label)}`,
  };
}

function describe(providerName: string | undefined, connected: boolean): string {
  if (!providerName) return "This server no longer signs people in through a provider.";
  return connected
    ? `“Continue with ${providerName}” signs you in. Connect again if the server has changed its provider.`
    : `Once it is connected, “Continue with ${providerName}” signs you in to this account.`;
}

/** The account's identities at the provider. Renders nothing without a provider or an identity. */
export function Identities() {
  const client = useClient();
  const name = useProviderName();
  const refusal = useProviderError();
  const [{ data, error }, reload] = useQuery({ query: IdentitiesQuery, requestPolicy: "cache-and-network" });
  const { errors, busy, submit } = useSubmit([]);
  const identities = data?.security.identities ?? [];
  const connected = identities.length > 0;
  const failure = errors.form ?? refusal;
  if (!name && !connected) return null;

  async function connect() {
    const payload = await submit(client.mutation(ConnectMutation, {}));
    if (payload?.url) location.assign(payload.url);
  }

  return (
    <Section
      title="Company account"
      description={describe(name, connected)}
      // Also beside an identity, which may be one of an earlier provider.
      action={
        name &&
        data && (
          <Button busy={busy} onClick={connect}>
            {connected ? "Connect again" : "Connect"}
          </Button>
        )
      }
    >
      {failure && (
        <SectionBody>
          <Notice tone="danger">{failure}</Notice>
        </SectionBody>
      )}
      {name && <ProviderProblem />}
      {(!data || error) && <LoadingState error={error} onRetry={reload} />}
      {connected && (
        <SectionRows>
          {identities.map((identity) => (
            <IdentityRow key={identity.id} identity={identity} />
          ))}
        </SectionRows>
      )}
    </Section>
  );
}

function ProviderProblem() {
  const problem = useProviderProblem();
  return (
    problem && (
      <SectionBody>
        <Notice tone="warning">{problem}</Notice>
      </SectionBody>
    )
  );
}

function IdentityRow({ identity }: { identity: Identity }) {
  const now = useNow();
  const { label, issuer, groupNames, lastUsedAt } = identity;
  const more = groupNames.length - shownGroups;
  return (
    <Row
      actions={
        <TaskButton task={disconnect(identity)} subject={label}>
          Disconnect
        </TaskButton>
      }
    >
      <RowTitle>
        <bdi>{label}</bdi>
      </RowTitle>
      <RowMeta>
        At {issuer}, last used <RelativeTime instant={lastUsedAt} now={now} />
      </RowMeta>
      {groupNames.length > 0 && (
        <RowMeta>
          Groups: {groupNames.slice(0, shownGroups).map(isolate).join(", ")}
          {more > 0 && ` and ${more} more`}
        </RowMeta>
      )}
    </Row>
  );
}
