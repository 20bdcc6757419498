type Destinations = { url: string; rules: readonly { url: string }[] };

/** The destination's own utm_source, which a channel never replaces, or null. */
function ownSourceOf(url: string): string | null {
  const query = /^[^?#]*\?([^#]*)/.exec(url)?.[1];
  return new URLSearchParams(`?${query ?? ""}`).get("utm_source");
}

const isWeb = (url: string) => /^https?:/i.test(url);

/** Whether a channel's utm_source reaches any of the link's destinations, and why not all of them. */
export function utmSourceEffect({ url, rules }: Destinations): { added: boolean; exception?: string } {
  const destinations = [url, ...rules.map((rule) => rule.url)];
  const reached = destinations.filter((each) => isWeb(each) && ownSourceOf(each) === null).length;
  if (reached === destinations.length) return { added: true };
  if (reached > 0) {
    return {
      added: true,
      exception: "A channel’s utm_source is added only to web destinations that have none.",
    };
  }
  let reason = `the destination keeps its own utm_source=${ownSourceOf(url)}`;
  if (!isWeb(url)) reason = "the destination is not a web page";
  if (rules.length > 0) reason = "each destination has its own, or is not a web page";
  return { added: false, exception: `A channel’s utm_source is not added: ${reason}.` };
}
