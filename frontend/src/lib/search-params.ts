// The router's default reads values as JSON, which would turn a token or cursor like "1e3" into a number.

export function parseSearch(search: string): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(search));
}

export function stringifySearch(values: Record<string, unknown>): string {
  const params = new URLSearchParams();
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined) params.set(name, String(value));
  }
  return params.size > 0 ? `?${params}` : "";
}

export function optionalText(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** Accepts only a path inside the app, so that a crafted sign-in link cannot lead elsewhere. */
export function localPath(value: unknown): string | undefined {
  return typeof value === "string" && /^\/(?!\/)[^\\\s]*$/.test(value) ? value : undefined;
}
