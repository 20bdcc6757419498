import type { ResultOf } from "gql.tada";
import { useQuery } from "urql";
import { Button } from "@/components/button";
import { LoadingState } from "@/components/loading-state";
import { Notice } from "@/components/notice";
import { RelativeTime } from "@/components/relative-time";
import { Row, RowMeta, RowTitle } from "@/components/row";
import { Section, SectionBody, SectionRows } from "@/components/section";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import { useNow } from "@/lib/use-now";
import { removePasskey, renamePasskey } from "./passkey-tasks";
import { useAddPasskey } from "./use-add-passkey";
import { usePasskeyProblem } from "./use-passkey-problem";

const PasskeysQuery = graphql(`
  query Passkeys {
    security { passkeys { id name createdAt lastUsedAt } }
    sessions { id client current }
  }
`);

export function Passkeys({ allowsPasswords }: { allowsPasswords: boolean }) {
  const problem = usePasskeyProblem();
  const [{ data, error }, reload] = useQuery({ query: PasskeysQuery, requestPolicy: "cache-and-network" });
  const passkeys = data?.security.passkeys ?? [];
  const { add, busy, failure, clearFailure } = useAddPasskey(
    data?.sessions.find((session) => session.current)?.client,
    passkeys.map(({ name }) => name),
  );

  if (!allowsPasswords && passkeys.length === 0) return null;
  return (
    <Section
      title="Passkeys"
      description="Sign in with your fingerprint, face or screen lock, with no username or password."
      action={
        data &&
        problem === null && (
          <Button busy={busy} onClick={add}>
            Add a passkey
          </Button>
        )
      }
    >
      {(problem || failure) && (
        <SectionBody>
          <Notice tone={problem ? "neutral" : "danger"}>{problem ?? failure}</Notice>
        </SectionBody>
      )}
      {(!data || error) && <LoadingState error={error} onRetry={reload} />}
      {passkeys.length > 0 && (
        <SectionRows>
          {passkeys.map((passkey) => (
            <PasskeyRow key={passkey.id} passkey={passkey} onChanged={clearFailure} />
          ))}
        </SectionRows>
      )}
    </Section>
  );
}

type Passkey = ResultOf<typeof PasskeysQuery>["security"]["passkeys"][number];

function PasskeyRow({ passkey, onChanged }: { passkey: Passkey; onChanged: () => void }) {
  const now = useNow();
  const { name, createdAt, lastUsedAt } = passkey;
  const time = (instant: string) => <RelativeTime instant={instant} now={now} />;
  return (
    <Row
      actions={
        <>
          <TaskButton task={{ ...renamePasskey(passkey), onDone: onChanged }} subject={name}>
            Rename
          </TaskButton>
          <TaskButton task={{ ...removePasskey(passkey), onDone: onChanged }} subject={name}>
            Remove
          </TaskButton>
        </>
      }
    >
      <RowTitle>
        <bdi>{name}</bdi>
      </RowTitle>
      <RowMeta>
        Added {time(createdAt)} · {lastUsedAt ? <>Last used {time(lastUsedAt)}</> : "Never used"}
      </RowMeta>
    </Row>
  );
}
