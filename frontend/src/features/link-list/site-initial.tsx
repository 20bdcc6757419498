import { tagColorClasses, tagColors } from "@/components/tag-chip";
import { classNames } from "@/lib/class-names";
import { displayUrl } from "@/lib/format";

// Grey would look switched off, and red like a fault.
const colors = tagColors.filter((color) => color !== "GRAY" && color !== "RED");

/** The site's initial, in a colour of its own. Fetching its favicon would reveal the link to another host. */
export function SiteInitial({ url, active }: { url: string; active: boolean }) {
  const [host = ""] = displayUrl(url)
    .replace(/^www\./i, "")
    .split(/[/?#]/);
  const sum = [...host].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  const color = colors[sum % colors.length] ?? "GRAY";
  return (
    <span
      aria-hidden
      className={classNames(
        "hidden size-6 shrink-0 place-items-center rounded-full font-semibold text-caption uppercase sm:grid",
        active ? tagColorClasses[color] : "border border-line-strong border-dashed text-ink-subtle",
      )}
    >
      {host[0]}
    </span>
  );
}
