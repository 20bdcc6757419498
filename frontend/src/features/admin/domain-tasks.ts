import { graphql } from "@/lib/api/graphql";
import type { Domain } from "@/lib/api/use-domains";
import type { Task } from "./task";

const AddDomain = graphql(`
  mutation AddDomain($host: String!) { payload: domainAdd(host: $host) { userErrors { field message } } }
`);

const UpdateDomain = graphql(`
  mutation UpdateDomain($host: String!, $input: DomainUpdateInput!) {
    payload: domainUpdate(host: $host, input: $input) { userErrors { field message } }
  }
`);

const RemoveDomain = graphql(`
  mutation RemoveDomain($host: String!) { payload: domainRemove(host: $host) { userErrors { field message } } }
`);

export const addDomain: Task = {
  ask: {
    title: "Add a domain",
    description:
      "Point its DNS at this server and give it a certificate. Every account can then make links on it.",
    action: "Add domain",
    fields: [{ name: "host", label: "Host", hint: "Such as go.example.com.", required: true }],
  },
  run: (client, { host }) => client.mutation(AddDomain, { host }),
  done: "Added the domain",
};

export function setDestinations(domain: Domain): Task {
  const { host } = domain;
  return {
    ask: {
      title: `Destinations of ${host}`,
      description: "Where visitors go who have no link’s address.",
      action: "Save",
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
        input: { rootUrl: rootUrl || null, notFoundUrl: notFoundUrl || null },
      }),
    done: `Saved the destinations of ${host}`,
  };
}

export function setRetired(host: string, retired: boolean): Task {
  const ask = {
    title: `Retire ${host}?`,
    description: "Everybody’s links on it answer 404, and no new ones can be made. You can bring it back.",
    action: "Retire domain",
  };
  return {
    ask: retired ? ask : undefined,
    run: (client) => client.mutation(UpdateDomain, { host, input: { retired } }),
    done: retired ? `Retired ${host}` : `Brought ${host} back`,
  };
}

export function removeDomain(host: string): Task {
  return {
    ask: {
      title: `Remove ${host}?`,
      description: "It has never had a link. Requests for it will count as the default domain’s.",
      action: "Remove domain",
    },
    run: (client) => client.mutation(RemoveDomain, { host }),
    done: `Removed ${host}`,
  };
}
