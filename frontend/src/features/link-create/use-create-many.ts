import { useState } from "react";
import { type Client, useClient } from "urql";
import { describeError } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";
import { copyText } from "@/lib/clipboard";
import { type Draft, toCreateInput } from "@/lib/link-draft";
import { parseUrlEntries, type UrlEntry } from "@/lib/url-entries";

const LinksCreateMutation = graphql(`
  mutation LinksCreate($inputs: [LinkCreateInput!]!, $requestKey: String) {
    linksCreate(inputs: $inputs, requestKey: $requestKey) {
      results { created link { id code shortUrl archived } userErrors { message } }
      userErrors { message }
    }
  }
`);

// Well below the API's 1,000, so that long URLs stay within its limit on a request's size.
const batchSize = 200;

export type LineResult = {
  number: number;
  entry: UrlEntry;
  link?: { code: string; shortUrl: string; archived: boolean } | null;
  created?: boolean;
  failure?: string;
};

export type BulkOutcome = { results: LineResult[]; copied: boolean };

export function shortUrls(results: LineResult[]): string {
  return results.flatMap(({ link }) => link?.shortUrl ?? []).join("\n");
}

async function createAll(client: Client, draft: Draft): Promise<LineResult[]> {
  const entries = parseUrlEntries(draft.url);
  const results: LineResult[] = [];
  while (results.length < entries.length) {
    const batch = entries.slice(results.length, results.length + batchSize);
    const inputs = batch.map((entry) => toCreateInput(draft, entry));
    const { data, error } = await client.mutation(LinksCreateMutation, { inputs });
    for (const [index, entry] of batch.entries()) {
      const { link, created, userErrors } = data?.linksCreate.results[index] ?? {};
      const userError = (userErrors ?? data?.linksCreate.userErrors)?.[0];
      const failure = link ? undefined : (userError?.message ?? describeError(error));
      results.push({ number: results.length + 1, entry, link, created, failure });
    }
  }
  return results;
}

export function useCreateMany() {
  const client = useClient();
  const [busy, setBusy] = useState(false);
  const [outcome, setOutcome] = useState<BulkOutcome>();

  /** Shortens every URL and copies the short links. It resolves to those that failed. */
  async function create(draft: Draft): Promise<UrlEntry[]> {
    setBusy(true);
    const request = createAll(client, draft);
    const copying = copyText(request.then((results) => shortUrls(results) || undefined));
    const next = { results: await request, copied: false };
    setBusy(false);
    setOutcome(next);
    void copying.then((copied) =>
      setOutcome((current) => (current === next ? { ...next, copied } : current)),
    );
    return next.results.filter(({ link }) => !link).map(({ entry }) => entry);
  }

  return { create, outcome, busy, reset: () => setOutcome(undefined) };
}
