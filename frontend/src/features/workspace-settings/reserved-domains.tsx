import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { BrandingButton } from "@/components/branding/branding-button";
import { DomainDestinations } from "@/components/domain-destinations";
import { MissedCodesLink } from "@/components/missed-codes-link";
import { Row, RowTitle } from "@/components/row";
import { Section, SectionRows } from "@/components/section";
import { setDestinations } from "@/components/tasks/set-destinations";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";

const ReservedQuery = graphql(`
  query ReservedDomains {
    domains {
      host default retired rootUrl notFoundUrl passOnUrl reservedHere manageable
      brandName brandColor logoId privacyUrl
    }
  }
`);

/** Shows nothing for a workspace that has no domain of its own. */
export function ReservedDomains() {
  const [{ data }] = useQuery({ query: ReservedQuery, requestPolicy: "cache-and-network" });
  // An admin can manage every domain, and does that in the admin area.
  const domains = data?.domains.filter((domain) => domain.reservedHere && domain.manageable) ?? [];
  if (domains.length === 0) return null;
  return (
    <Section
      title="Domains"
      description="An admin has reserved these, so only this workspace can make links on them."
    >
      <SectionRows>
        {domains.map((domain) => (
          <Row
            key={domain.host}
            actions={
              <>
                <MissedCodesLink host={domain.host} />
                <BrandingButton domain={domain} />
                <TaskButton task={setDestinations(domain)} subject={domain.host}>
                  Destinations
                </TaskButton>
              </>
            }
          >
            <RowTitle>
              {domain.host}
              {domain.retired && <Badge tone="warning">Retired by an admin</Badge>}
            </RowTitle>
            <DomainDestinations domain={domain} />
          </Row>
        ))}
      </SectionRows>
    </Section>
  );
}
