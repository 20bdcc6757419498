// Reads and writes a URL's UTM parameters as text. `URL` and `URLSearchParams` would re-encode the rest of it.

export const utmFields = ["utm_source", "utm_medium", "utm_campaign", "utm_term", "utm_content"] as const;

export type UtmField = (typeof utmFields)[number];

/** A URL without a scheme, such as `example.com:8080`, counts as a web URL: the server adds https. */
export function isWebUrl(url: string): boolean {
  return url !== "" && (/^(https?|localhost):/i.test(url) || !/^[a-z][a-z\d+-]*:/i.test(url));
}

function splitUrl(url: string) {
  const [, base, query, fragment = ""] = /^([^?#]*)(?:\?([^#]*))?(#.*)?$/s.exec(url) ?? [];
  return { base, pairs: query ? query.split("&") : [], fragment };
}

export function readUtm(url: string, field: UtmField): string {
  if (!isWebUrl(url)) return "";
  return new URLSearchParams(splitUrl(url).pairs.join("&")).get(field) ?? "";
}

/** Sets a parameter where it stands, or else at the end. An empty value removes it. */
export function writeUtm(url: string, field: UtmField, value: string): string {
  if (!isWebUrl(url) || readUtm(url, field) === value) return url;
  const { base, pairs, fragment } = splitUrl(url);
  const isField = (pair: string) => new URLSearchParams(pair).has(field);
  const index = pairs.findIndex(isField);
  const next = pairs.filter((pair) => !isField(pair));
  if (value) next.splice(index < 0 ? next.length : index, 0, String(new URLSearchParams({ [field]: value })));
  return `${base}${next.length > 0 ? "?" : ""}${next.join("&")}${fragment}`;
}

/** Sets the parameters that have a value, and leaves the others as they are. */
export function withUtm(url: string, values: Partial<Record<UtmField, string>>): string {
  let tagged = url;
  for (const field of utmFields) {
    const value = values[field]?.trim();
    if (value) tagged = writeUtm(tagged, field, value);
  }
  return tagged;
}
