import { graphql } from "@/lib/api/graphql";
import { AddDomain, type Domain } from "@/lib/api/use-domains";
import type { Task } from "./task";

const UpdateDomain = graphql(`
  mutation UpdateDomain($host: String!, $input: DomainUpdateInput!) {
    payload: domainUpdate(host: $host, input: $input) { userErrors { field message } }
  }
`);

const RemoveDomain = graphql(`
  mutation RemoveDomain($host: String!) { payload: domainRemove(host: $host) { userErrors { field message } } }
`);

export const addDomain: Task = {
  dialog: {
    title: "Add a domain",
    description:
      "Point its DNS at this server and give it a certificate. Every account can then make links on it.",
    submitLabel: "Add domain",
    fields: [{ name: "host", label: "Host", hint: "Such as go.example.com.", required: true }],
  },
  run: (client, { host }) => client.mutation(AddDomain, { host }),
  successMessage: ({ host }) => `Added ${host}`,
};

/** A field that was not edited is left out, so that saving does not undo another admin's change. Null clears it. */
function ifEdited(entered: string, shown: string | null): string | null | undefined {
  const value = entered || null;
  return value === shown ? undefined : value;
}

export function setDestinations(domain: Domain): Task {
  const { host } = domain;
  return {
    dialog: {
      title: `Destinations of ${host}`,
      description: "Where to send visitors who open the domain without a valid code.",
      submitLabel: "Save",
      fields: [
        {
          name: "rootUrl",
          label: "Root",
          hint: `For the domain without a code. Empty means ${domain.default ? "this app" : "a 404 page"}.`,
          initial: domain.rootUrl ?? "",
        },
        {
          name: "notFoundUrl",
          label: "Unknown codes",
          hint: "Empty means a 404 page.",
          initial: domain.notFoundUrl ?? "",
        },
      ],
    },
    run: (client, { rootUrl, notFoundUrl }) =>
      client.mutation(UpdateDomain, {
        host,
        input: {
          rootUrl: ifEdited(rootUrl, domain.rootUrl),
          notFoundUrl: ifEdited(notFoundUrl, domain.notFoundUrl),
        },
      }),
    successMessage: `Saved the destinations of ${host}`,
  };
}

export function setRetired(host: string, retired: boolean): Task {
  const dialog = {
    title: `Retire ${host}?`,
    description: "Everybody’s links on it answer 404, and no new ones can be made. You can bring it back.",
    submitLabel: "Retire domain",
  };
  return {
    dialog: retired ? dialog : undefined,
    run: (client) => client.mutation(UpdateDomain, { host, input: { retired } }),
    successMessage: retired ? `Retired ${host}` : `Brought ${host} back`,
  };
}

export function removeDomain(host: string): Task {
  return {
    dialog: {
      title: `Remove ${host}?`,
      description: "It has never had a link. Requests for it will count as the default domain’s.",
      submitLabel: "Remove domain",
    },
    run: (client) => client.mutation(RemoveDomain, { host }),
    successMessage: `Removed ${host}`,
  };
}
