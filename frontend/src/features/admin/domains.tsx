import type { ResultOf } from "gql.tada";
import { Globe } from "lucide-react";
import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { BrandingButton } from "@/components/branding/branding-button";
import { DomainDestinations } from "@/components/domain-destinations";
import { MissedCodesLink } from "@/components/missed-codes-link";
import { Row, RowMeta, RowTitle } from "@/components/row";
import { Section } from "@/components/section";
import { setDestinations } from "@/components/tasks/set-destinations";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import { type Certificate, CertificateLine, useCertificates } from "./certificates";
import { addDomain, removeDomain, setRetired } from "./domain-tasks";
import { QueryList } from "./query-list";
import { releaseDomain, reserveDomain } from "./reservation-tasks";

const DomainsQuery = graphql(`
  query AdminDomains {
    domains {
      host url default retired used rootUrl notFoundUrl passOnUrl reserved reservedFor { id name personal }
      brandName brandColor logoId privacyUrl
    }
  }
`);

type Domain = ResultOf<typeof DomainsQuery>["domains"][number];

export function Domains() {
  const query = useQuery({ query: DomainsQuery, requestPolicy: "cache-and-network" });
  const certificates = useCertificates();
  return (
    <Section
      title="Domains"
      description="Each domain has its own codes. Once it has had a link, it can be retired but not removed."
      action={
        <TaskButton primary task={addDomain(certificates.size > 0)}>
          Add a domain
        </TaskButton>
      }
    >
      <QueryList
        query={query}
        select={(data) => ({ nodes: data.domains })}
        keyOf={({ host }) => host}
        empty={{ icon: Globe, title: "No domains", description: "Add one to make links on it." }}
      >
        {(domain, now) => (
          <DomainRow domain={domain} certificates={certificates.get(domain.host) ?? []} now={now} />
        )}
      </QueryList>
    </Section>
  );
}

type RowProps = { domain: Domain; certificates: Certificate[]; now: number };

function DomainRow({ domain, certificates, now }: RowProps) {
  const { host, retired, reserved } = domain;
  const actions = [
    { label: "Destinations", task: setDestinations(domain), visible: true },
    {
      label: reserved ? "Release" : "Reserve",
      task: reserved ? releaseDomain(host) : reserveDomain(host),
      visible: !domain.default,
    },
    { label: retired ? "Bring back" : "Retire", task: setRetired(host, !retired), visible: !domain.default },
    { label: "Remove", task: removeDomain(host), visible: !domain.default && !domain.used },
  ];
  return (
    <Row
      actions={
        <>
          <MissedCodesLink host={host} />
          <BrandingButton domain={domain} />
          {actions.map(
            ({ label, task, visible }, index) =>
              visible && (
                // biome-ignore lint/suspicious/noArrayIndexKey: Retire and Bring back share a key to keep the focus.
                <TaskButton key={index} task={task} subject={host}>
                  {label}
                </TaskButton>
              ),
          )}
        </>
      }
    >
      <RowTitle>
        {host}
        {domain.default && <Badge tone="accent">Default</Badge>}
        {retired && <Badge tone="warning">Retired</Badge>}
        {reserved && <Badge>Reserved</Badge>}
      </RowTitle>
      {reserved && <Reservation workspace={domain.reservedFor} />}
      {retired ? <RowMeta>It answers 404 to everything.</RowMeta> : <DomainDestinations domain={domain} />}
      {certificates.map((certificate) => (
        <CertificateLine key={certificate.host} certificate={certificate} retired={retired} now={now} />
      ))}
    </Row>
  );
}

function Reservation({ workspace }: { workspace: Domain["reservedFor"] }) {
  if (!workspace)
    return <RowMeta>For a deleted workspace. Nobody can make links on it until you release it.</RowMeta>;
  return (
    <RowMeta>
      For {workspace.personal ? "the personal workspace of" : "the team"} <bdi>{workspace.name}</bdi>
    </RowMeta>
  );
}
