/** The app's own addresses follow from <base>, so that it works below any path prefix. */
export function addresses(baseUri: string) {
  const endpoint = new URL("../graphql", baseUri).href;
  return {
    basepath: new URL(baseUri).pathname.replace(/\/$/, ""),
    endpoint,
    socket: endpoint.replace(/^http/, "ws"),
  };
}
