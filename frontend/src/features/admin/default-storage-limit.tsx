import { useQuery } from "urql";
import { LoadingState } from "@/components/loading-state";
import { Section } from "@/components/section";
import { graphql } from "@/lib/api/graphql";
import { formatBytes } from "@/lib/bytes";
import { StorageLimitButton } from "./storage-limit-dialog";

const DefaultQuery = graphql(`query AdminStorageDefault { admin { storageDefault { limitBytes builtIn } } }`);

function describeDefault({ limitBytes, builtIn }: { limitBytes: number | null; builtIn: boolean }): string {
  if (limitBytes === null) return "Accounts have no limit, unless you give them one under Users.";
  const who = builtIn ? "Every account but an admin’s" : "Every account";
  return `${who} can store ${formatBytes(limitBytes)}, unless you give it another limit under Users.`;
}

export function DefaultStorageLimit() {
  const [{ data, error }, reload] = useQuery({ query: DefaultQuery, requestPolicy: "cache-and-network" });
  const current = data?.admin.storageDefault;
  return (
    <Section
      title="Storage"
      description={current && describeDefault(current)}
      action={
        current && (
          <StorageLimitButton
            title="Default storage limit"
            limitBytes={current.limitBytes}
            followsDefault={current.builtIn}
          >
            Default storage limit
          </StorageLimitButton>
        )
      }
    >
      {!current && <LoadingState error={error} onRetry={reload} />}
    </Section>
  );
}
