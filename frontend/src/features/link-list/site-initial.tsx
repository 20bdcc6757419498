import { classNames } from "@/lib/class-names";
import { displayUrl } from "@/lib/format";

/** The site's initial. Fetching its favicon would reveal the link to another host. */
export function SiteInitial({ url, active }: { url: string; active: boolean }) {
  return (
    <span
      aria-hidden
      className={classNames(
        "hidden size-9 shrink-0 place-items-center rounded-full border font-semibold uppercase sm:grid",
        active ? "bg-sunken text-ink-muted" : "border-line-strong border-dashed text-ink-subtle",
      )}
    >
      {displayUrl(url).replace(/^www\./i, "")[0]}
    </span>
  );
}
