import { RowMeta } from "./row";
import type { Destinations } from "./tasks/set-destinations";

/** Where a domain sends visitors who have no valid code. */
export function DomainDestinations({ domain }: { domain: Destinations }) {
  const { rootUrl, notFoundUrl, passOnUrl } = domain;
  return (
    <>
      <RowMeta>Root: {rootUrl ?? (domain.default ? "this app" : "a 404 page")}</RowMeta>
      <RowMeta>
        Unknown codes: {passOnUrl ? `passed on to ${passOnUrl}` : (notFoundUrl ?? "a 404 page")}
      </RowMeta>
    </>
  );
}
