export const utmFields = ["utm_source", "utm_medium", "utm_campaign", "utm_term", "utm_content"] as const;

export type UtmField = (typeof utmFields)[number];

/** Adds UTM parameters without `URLSearchParams` parsing the URL, which would re-encode the rest of it. */
export function withUtm(url: string, values: Partial<Record<UtmField, string>>): string {
  const given = utmFields.filter((field) => values[field]?.trim());
  if (given.length === 0 || !isWeb(url)) return url;

  const [, base, query = "", fragment = ""] = /^([^?#]*)(?:\?([^#]*))?(#.*)?$/s.exec(url) ?? [];
  const kept = query
    .split("&")
    .filter((pair) => pair && !given.some((field) => pair.split("=")[0] === field));
  const added = given.map((field) => new URLSearchParams({ [field]: values[field]?.trim() ?? "" }));
  return `${base}?${[...kept, ...added].join("&")}${fragment}`;
}

/** A URL without a scheme, such as `example.com:8080`, counts as a web URL: the server adds https. */
function isWeb(url: string): boolean {
  return url !== "" && (/^(https?|localhost):/i.test(url) || !/^[a-z][a-z\d+-]*:/i.test(url));
}
