import { expect, type Page } from "@playwright/test";

/** Runs an operation from the page, with its session, and returns the data. */
export async function runGraphql<Data>(page: Page, query: string, variables: object = {}): Promise<Data> {
  const answer = await page.evaluate(async (body) => {
    const response = await fetch("/graphql", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body,
    });
    return response.json();
  }, JSON.stringify({ query, variables }));
  expect(answer).not.toHaveProperty("errors");
  return answer.data;
}

/** Makes a link, and returns its id. */
export async function makeLink(page: Page, input: object): Promise<string> {
  const { linkCreate } = await runGraphql<{ linkCreate: { link: { id: string } } }>(
    page,
    "mutation ($input: LinkCreateInput!) { linkCreate(input: $input) { link { id } } }",
    { input },
  );
  return linkCreate.link.id;
}
