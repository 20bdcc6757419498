/**
 * Whether a visitor who was sent to one of the destinations can have seen `reported`. A channel's `utm_source` and
 * a forwarded query are added to the end of the destination's query.
 */
export function isAmong(reported: string, destinations: readonly string[]): boolean {
  const [address = "", ...fragment] = reported.split("#");
  return destinations.some((destination) => {
    const [start = "", ...ownFragment] = destination.split("#");
    if (ownFragment.join("#") !== fragment.join("#")) return false;
    const separator = start.includes("?") ? "&" : "?";
    const prefix = start.includes("?") && /[?&]$/.test(start) ? start : start + separator;
    return address === start || address.startsWith(prefix);
  });
}
