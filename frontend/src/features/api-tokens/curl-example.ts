/** A command for a POSIX shell. A token that can only read gets a query, as it could not make a link. */
export function curlExample(publicUrl: string, token: string, mayCreate = true): string {
  const [path, body] = mayCreate
    ? ["/api/links", { url: "https://example.com/a/long/address" }]
    : ["/graphql", { query: "{ links(first: 5) { nodes { shortUrl clicks } } }" }];
  return [
    `curl '${publicUrl}${path}'`,
    `-H "Authorization: Bearer ${token}"`,
    "-H 'Content-Type: application/json'",
    `-d '${JSON.stringify(body)}'`,
  ].join(" \\\n  ");
}
