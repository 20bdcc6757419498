/** Derives the app's URLs from <base>, so that it works below any path prefix. */
export function appUrls(baseUri: string) {
  const endpoint = new URL("../graphql", baseUri).href;
  return {
    basepath: new URL(baseUri).pathname.replace(/\/$/, ""),
    endpoint,
    socket: endpoint.replace(/^http/, "ws"),
  };
}
