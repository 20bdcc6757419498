import { optionalText } from "@/lib/search-params";

export const orders = [
  { value: "newest", label: "Newest", orderBy: "NEWEST" },
  { value: "oldest", label: "Oldest", orderBy: "OLDEST" },
  { value: "most-clicked", label: "Most clicked", orderBy: "MOST_CLICKED" },
  { value: "recently-clicked", label: "Recently clicked", orderBy: "RECENTLY_CLICKED" },
] as const;

export type Order = (typeof orders)[number]["value"];

/** The state of the list, as the address holds it. Defaults are absent. */
export type ListSearch = { order?: Order; after?: string; before?: string };

const pageSize = 25;

export function parseListSearch(raw: Record<string, unknown>): ListSearch {
  const after = optionalText(raw.after);
  return {
    order: orders.find(({ value }) => value === raw.order)?.value,
    after,
    before: after ? undefined : optionalText(raw.before),
  };
}

export function firstPage(search: ListSearch): ListSearch {
  return { ...search, after: undefined, before: undefined };
}

/** A cursor is valid only with the order that it came from. */
export function withOrder(search: ListSearch, order: Order): ListSearch {
  return { ...firstPage(search), order: order === "newest" ? undefined : order };
}

export function toVariables({ order, after, before }: ListSearch) {
  const { orderBy } = orders.find(({ value }) => value === order) ?? orders[0];
  return before ? { orderBy, last: pageSize, before } : { orderBy, first: pageSize, after };
}
