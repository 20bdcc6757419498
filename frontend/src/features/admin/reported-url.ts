import { utmFields, writeUtm } from "@/lib/utm";

const withoutUtm = (url: string) => utmFields.reduce((rest, field) => writeUtm(rest, field, ""), url);

/**
 * Whether a visitor who was sent to one of the destinations can have seen `reported`. A channel replaces UTM values,
 * and a forwarded query is added to the end of the destination's query.
 */
export function matchesDestination(reported: string, destinations: readonly string[]): boolean {
  const [address = "", ...fragment] = withoutUtm(reported).split("#");
  return destinations.some((destination) => {
    const [start = "", ...ownFragment] = withoutUtm(destination).split("#");
    if (ownFragment.join("#") !== fragment.join("#")) return false;
    const separator = start.includes("?") ? "&" : "?";
    const prefix = start.includes("?") && /[?&]$/.test(start) ? start : start + separator;
    return address === start || address.startsWith(prefix);
  });
}
