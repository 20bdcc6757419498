import { type Domain, UpdateDomain } from "@/lib/api/use-domains";
import type { Task } from "./task";

/** A field that was not edited is left out, so that saving does not undo somebody else's change. Null clears it. */
function ifEdited(entered: string, shown: string | null): string | null | undefined {
  const value = entered || null;
  return value === shown ? undefined : value;
}

export type Destinations = Pick<Domain, "host" | "default" | "rootUrl" | "notFoundUrl" | "passOnUrl">;

export function setDestinations(domain: Destinations): Task {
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
        {
          name: "passOnUrl",
          label: "Old service",
          hint: "During a move, a code that never existed here goes to the same path at this address instead.",
          initial: domain.passOnUrl ?? "",
        },
      ],
    },
    run: (client, { rootUrl, notFoundUrl, passOnUrl }) =>
      client.mutation(UpdateDomain, {
        host,
        input: {
          rootUrl: ifEdited(rootUrl, domain.rootUrl),
          notFoundUrl: ifEdited(notFoundUrl, domain.notFoundUrl),
          passOnUrl: ifEdited(passOnUrl, domain.passOnUrl),
        },
      }),
    successMessage: `Saved the destinations of ${host}`,
  };
}
