import { Globe } from "lucide-react";
import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { Section } from "@/components/section";
import { type Domain, DomainsQuery } from "@/lib/api/use-domains";
import { addDomain, removeDomain, setDestinations, setRetired } from "./domain-tasks";
import { Listing } from "./query-list";
import { Row, RowFacts, RowTitle } from "./row";
import { TaskButton } from "./task-provider";

export function Domains() {
  const query = useQuery({ query: DomainsQuery, requestPolicy: "cache-and-network" });
  return (
    <Section
      title="Domains"
      description="Each has codes of its own. One that has had a link can be retired, but not removed."
      action={
        <TaskButton primary task={addDomain}>
          Add a domain
        </TaskButton>
      }
    >
      <Listing
        query={query}
        select={(data) => ({ nodes: data.domains })}
        keyOf={({ host }) => host}
        empty={{ icon: Globe, title: "No domains", description: "Add one to make links on it." }}
      >
        {(domain) => <DomainRow domain={domain} />}
      </Listing>
    </Section>
  );
}

function DomainRow({ domain }: { domain: Domain }) {
  const { host, retired, rootUrl, notFoundUrl } = domain;
  const actions = [
    { label: "Destinations", task: setDestinations(domain), offered: true },
    { label: retired ? "Bring back" : "Retire", task: setRetired(host, !retired), offered: !domain.default },
    { label: "Remove", task: removeDomain(host), offered: !domain.default && !domain.used },
  ];
  return (
    <Row
      actions={actions.map(
        ({ label, task, offered }, place) =>
          offered && (
            // biome-ignore lint/suspicious/noArrayIndexKey: Retire and Bring back are one button, which keeps the focus.
            <TaskButton key={place} task={task} subject={host}>
              {label}
            </TaskButton>
          ),
      )}
    >
      <RowTitle>
        {host}
        {domain.default && <Badge tone="accent">Default</Badge>}
        {retired && <Badge tone="warning">Retired</Badge>}
      </RowTitle>
      {retired ? (
        <RowFacts>It answers 404 to everything.</RowFacts>
      ) : (
        <>
          <RowFacts>Root: {rootUrl ?? (domain.default ? "this app" : "a 404 page")}</RowFacts>
          <RowFacts>Unknown codes: {notFoundUrl ?? "a 404 page"}</RowFacts>
        </>
      )}
    </Row>
  );
}
