import type { ResultOf } from "gql.tada";
import { useClient, useQuery } from "urql";
import { Badge } from "@/components/badge";
import { RelativeTime } from "@/components/relative-time";
import { RowQuote } from "@/components/row";
import type { Task } from "@/components/tasks/task";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import { refreshQuietly } from "@/lib/api/use-followed-query";
import { formatDateTime } from "@/lib/format";
import { usePolling } from "@/lib/use-polling";

const CertificatesQuery = graphql(`
  query AdminCertificates {
    admin { certificates { host domain www state issuer expiresAt problem ordering nextOrderAt } }
  }
`);

const OrderCertificate = graphql(`
  mutation OrderCertificate($host: String!) {
    payload: certificateOrder(host: $host) { userErrors { field message } }
  }
`);

const RemoveCertificate = graphql(`
  mutation RemoveCertificate($host: String!) {
    payload: certificateRemove(host: $host) { userErrors { field message } }
  }
`);

export type Certificate = ResultOf<typeof CertificatesQuery>["admin"]["certificates"][number];

/** Each domain's certificates, kept up to date. Empty while loading, and without built-in HTTPS. */
export function useCertificates(): Map<string, Certificate[]> {
  const client = useClient();
  const [{ data }] = useQuery({ query: CertificatesQuery, requestPolicy: "cache-and-network" });
  const certificates = data?.admin.certificates ?? [];
  const isOff = data !== undefined && certificates.length === 0;
  usePolling(
    async () => isOff || refreshQuietly(client, CertificatesQuery, {}),
    certificates.some(({ ordering }) => ordering) ? 2_000 : 15_000,
  );
  const byDomain = new Map<string, Certificate[]>();
  for (const certificate of certificates) {
    byDomain.set(certificate.domain, [...(byDomain.get(certificate.domain) ?? []), certificate]);
  }
  return byDomain;
}

function orderCertificate({ host, state }: Certificate): Task {
  const dialog = {
    title: `Get a certificate for ${host}?`,
    description: "Point its DNS at this server first. Links then also open with https://www. in front.",
    submitLabel: "Get certificate",
  };
  return {
    dialog: state === "NOT_REQUESTED" ? dialog : undefined,
    run: (client) => client.mutation(OrderCertificate, { host }),
    successMessage: `Ordered a certificate for ${host}`,
  };
}

function removeCertificate(host: string): Task {
  return {
    dialog: {
      title: `Stop serving ${host} with HTTPS?`,
      description: "Its certificate is deleted, and no other is ordered. The domain itself keeps its own.",
      submitLabel: "Remove certificate",
    },
    run: (client) => client.mutation(RemoveCertificate, { host }),
    successMessage: `Removed the certificate of ${host}`,
  };
}

const badges = {
  VALID: { tone: "success", label: "HTTPS" },
  PENDING: { tone: "accent", label: "Getting a certificate" },
  FAILED: { tone: "danger", label: "No valid certificate" },
  RETIRED: { tone: "neutral", label: "Not renewed" },
  NOT_REQUESTED: { tone: "neutral", label: "No HTTPS" },
  renewalFailed: { tone: "warning", label: "Renewal failed" },
} as const;

type LineProps = { certificate: Certificate; retired: boolean; now: number };

export function CertificateLine({ certificate, retired, now }: LineProps) {
  const { host, domain, www, state, issuer, expiresAt, problem, ordering, nextOrderAt } = certificate;
  if (retired && !expiresAt) return null;
  const { tone, label } = badges[state === "VALID" && problem ? "renewalFailed" : state];
  const notRequested = state === "NOT_REQUESTED";
  return (
    <div className="mt-1 flex flex-col gap-1 text-caption">
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Badge tone={tone}>{label}</Badge>
        {host !== domain && <span className="font-medium">{host}</span>}
        {expiresAt && (
          <span className="text-ink-subtle">
            Issued by <bdi>{issuer}</bdi>. {Date.parse(expiresAt) > now ? "Expires" : "Expired"}{" "}
            <time dateTime={expiresAt}>{formatDateTime(expiresAt)}</time>.
          </span>
        )}
        {problem && ordering && <span>Trying again now.</span>}
        {problem && nextOrderAt && (
          <span>
            Next try{" "}
            {Date.parse(nextOrderAt) - now < 60_000 ? (
              "within a minute"
            ) : (
              <RelativeTime instant={nextOrderAt} now={now} />
            )}
            .
          </span>
        )}
        {(notRequested || state === "FAILED" || problem) && (
          <TaskButton task={orderCertificate(certificate)} subject={host}>
            {notRequested ? "Get certificate" : "Try again"}
          </TaskButton>
        )}
        {www && !notRequested && (
          <TaskButton task={removeCertificate(host)} subject={host}>
            Remove certificate
          </TaskButton>
        )}
      </p>
      <RowQuote>{problem}</RowQuote>
    </div>
  );
}
