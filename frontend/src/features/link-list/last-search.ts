import { parseSearch, stringifySearch } from "@/lib/search-params";
import { readStored, writeStored } from "@/lib/storage";
import { type ListSearch, parseListSearch } from "./list-search";

/** Remembers the list's search, filters, order and page for as long as the browser tab is open. */
export function rememberSearch(userId: string, search: ListSearch): void {
  writeStored("sessionStorage", `list.${userId}`, stringifySearch(parseListSearch(search)));
}

export function lastSearch(userId: string): ListSearch {
  return parseListSearch(parseSearch(readStored("sessionStorage", `list.${userId}`) ?? ""));
}
