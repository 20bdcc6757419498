import { optionalText } from "@/lib/search-params";

/** The state of the admin area, as the address holds it. */
export type AdminSearch = {
  tab?: string;
  q?: string;
  /** An account's id. */
  owner?: string;
  blocked?: "yes" | "no";
  after?: string;
  before?: string;
};

export type View = {
  search: AdminSearch;
  /** Applies changes, and starts from the first page unless they name another. */
  onChange: (changes: AdminSearch, options?: { replace?: boolean }) => void;
};

export function parseAdminSearch(raw: Record<string, unknown>): AdminSearch {
  return {
    tab: optionalText(raw.tab),
    q: optionalText(raw.q),
    owner: optionalText(raw.owner),
    blocked: raw.blocked === "yes" || raw.blocked === "no" ? raw.blocked : undefined,
    after: optionalText(raw.after),
    before: optionalText(raw.before),
  };
}
