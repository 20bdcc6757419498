/**
 * What all the link's short URLs start with. It counts segments, because a code may have several, and is
 * percent-encoded in the short URL.
 */
export function domainUrlOf({ shortUrl, code }: { shortUrl: string; code: string }): string {
  return shortUrl.split("/").slice(0, -code.split("/").length).join("/");
}
