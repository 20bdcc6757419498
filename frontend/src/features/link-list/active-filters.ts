import { formatCountOf } from "@/lib/format";
import { joinTags, type ListSearch, splitTags, statuses } from "./list-search";

const dayFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const formatDay = (day: string) => dayFormat.format(new Date(`${day}T00:00`));

type ActiveFilter = { label: string; removal: ListSearch };

/** The active filters, except for the search text and the view, which are already visible. */
export function activeFilters(search: ListSearch, creatorName?: string): ActiveFilter[] {
  const { tags, status, domain, from, to, minClicks, maxClicks } = search;
  const names = splitTags(tags);
  const filters: ActiveFilter[] = names.map((name) => ({
    label: `Tag: ${name}`,
    removal: { tags: joinTags(names.filter((other) => other !== name)) },
  }));
  const chosen = statuses.find(({ value }) => value === status && value !== "trashed");
  if (chosen) filters.push({ label: `Status: ${chosen.label}`, removal: { status: undefined } });
  if (search.health) filters.push({ label: "Broken", removal: { health: undefined } });
  if (domain) filters.push({ label: `Domain: ${domain}`, removal: { domain: undefined } });
  if (creatorName) filters.push({ label: `Made by ${creatorName}`, removal: { creator: undefined } });
  if (from) filters.push({ label: `From ${formatDay(from)}`, removal: { from: undefined } });
  if (to) filters.push({ label: `Until ${formatDay(to)}`, removal: { to: undefined } });
  if (minClicks !== undefined) {
    filters.push({
      label: `At least ${formatCountOf(minClicks, "click")}`,
      removal: { minClicks: undefined },
    });
  }
  if (maxClicks !== undefined) {
    const label = maxClicks === 0 ? "Never clicked" : `At most ${formatCountOf(maxClicks, "click")}`;
    filters.push({ label, removal: { maxClicks: undefined } });
  }
  return filters;
}
