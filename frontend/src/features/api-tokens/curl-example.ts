/**
 * A command for a POSIX shell. A token that can only read gets a query, as it could not make a link.
 * The API is beside the app. The address of short links may be one that serves only visitors.
 */
export function curlExample(token: string, mayCreate: boolean): string {
  const [path, body] = mayCreate
    ? ["../api/links", { url: "https://example.com/a/long/address" }]
    : ["../graphql", { query: "{ links(first: 5) { nodes { shortUrl clicks } } }" }];
  return [
    `curl '${new URL(path, document.baseURI)}'`,
    `-H "Authorization: Bearer ${token}"`,
    "-H 'Content-Type: application/json'",
    `-d '${JSON.stringify(body)}'`,
  ].join(" \\\n  ");
}
