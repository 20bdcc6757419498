import type { LinkDetails } from "@/lib/api/link-details";

/** The destination's description, and its title if that is not the heading already. */
export function PageSummary({ link: { title, pageTitle, pageDescription } }: { link: LinkDetails }) {
  const otherTitle = title && title !== pageTitle ? pageTitle : null;
  if (!otherTitle && !pageDescription) return null;
  return (
    <div className="wrap-anywhere mt-1 max-w-2xl ps-5 text-caption text-ink-muted">
      {otherTitle && (
        <p className="line-clamp-2 font-medium">
          <bdi>{otherTitle}</bdi>
        </p>
      )}
      {pageDescription && (
        <p title={pageDescription} className="line-clamp-3">
          <bdi>{pageDescription}</bdi>
        </p>
      )}
    </div>
  );
}
