import { createStore } from "@/lib/store";

/** The id of the account that this tab shows, for requests that do not go through the API client. */
export const shownAccountId = createStore<string | undefined>(undefined);

/** Tabs share one cookie. With this, the server refuses a request if another tab has changed the account. */
export function accountHeader(accountId: string | undefined): Record<string, string> {
  return accountId ? { "Linnet-Account": accountId } : {};
}
