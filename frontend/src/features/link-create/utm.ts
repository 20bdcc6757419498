export const utmFields = ["utm_source", "utm_medium", "utm_campaign", "utm_term", "utm_content"] as const;

export type UtmField = (typeof utmFields)[number];

/** Leaves the rest of the address as it was typed, which `URLSearchParams` would encode afresh. */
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

/** An address without a scheme gets https, and `example.com:8080` has none. */
function isWeb(url: string): boolean {
  return url !== "" && (/^(https?|localhost):/i.test(url) || !/^[a-z][a-z\d+-]*:/i.test(url));
}
