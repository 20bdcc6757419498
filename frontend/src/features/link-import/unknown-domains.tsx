import { useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { Notice } from "@/components/notice";
import { Section, SectionBody, SectionRows } from "@/components/section";
import { showToast } from "@/components/toasts";
import { AddDomain, useDomains } from "@/lib/api/use-domains";
import { errorMessageOf } from "@/lib/api/use-submit";

type Props = { hosts: string[]; admin: boolean; onAdded: () => void };

/** The domains that the file's short links are on and this server lacks. An admin can add them. */
export function UnknownDomains({ hosts, admin, onAdded }: Props) {
  const client = useClient();
  const domains = useDomains();
  const [adding, setAdding] = useState<string[]>();
  const [failure, setFailure] = useState<string>();
  // `hosts` is out of date from when one is added until the next preview arrives.
  const missing = hosts.filter((host) => !domains.some((domain) => domain.host === host));

  async function add(chosen: string[]) {
    setAdding(chosen);
    setFailure(undefined);
    const added: string[] = [];
    for (const host of chosen) {
      const message = errorMessageOf(await client.mutation(AddDomain, { host }));
      if (message) setFailure(`${host} was not added. ${message}`);
      else added.push(host);
    }
    setAdding(undefined);
    if (added.length === 0) return;
    showToast(`Added ${added.length === 1 ? added[0] : `${added.length} domains`}`);
    onAdded();
  }

  if (missing.length === 0) return null;
  const outcome = `Their links go on ${domains[0]?.host ?? "the default domain"} instead, where equal codes conflict.`;
  const advice = admin
    ? "If a domain is yours, add it to keep its addresses, and point its DNS at this server. " +
      "Every account can then use it."
    : "If a domain is yours, ask an admin to add it before you import.";
  return (
    <Section
      title="Domains that this server does not have"
      description={`${outcome} ${advice}`}
      action={
        admin &&
        missing.length > 1 && (
          <Button busy={adding !== undefined} onClick={() => add(missing)}>
            Add all {missing.length}
          </Button>
        )
      }
    >
      {failure && (
        <SectionBody>
          <Notice tone="danger">{failure}</Notice>
        </SectionBody>
      )}
      <SectionRows>
        {missing.map((host) => (
          <li key={host} className="flex items-center justify-between gap-3">
            <bdi className="wrap-anywhere min-w-0 font-medium">{host}</bdi>
            {admin && (
              <Button
                size="small"
                aria-label={`Add ${host}`}
                busy={adding?.includes(host)}
                onClick={() => add([host])}
              >
                Add
              </Button>
            )}
          </li>
        ))}
      </SectionRows>
    </Section>
  );
}
