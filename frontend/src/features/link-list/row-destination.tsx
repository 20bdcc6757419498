import { displayUrl } from "@/lib/format";

export function RowDestination({ url, title }: { url: string; title: string | null }) {
  return (
    <div className="flex min-w-0 flex-1 gap-x-2 text-caption max-sm:flex-col sm:items-center">
      {title && (
        <bdi title={title} className="max-w-full shrink-0 truncate max-sm:self-start sm:max-w-3/5">
          {title}
        </bdi>
      )}
      <a
        href={url}
        title={url}
        target="_blank"
        rel="noreferrer"
        tabIndex={-1}
        className="truncate rounded-sm text-ink-subtle hover:underline sm:py-0.75"
      >
        {displayUrl(url)}
      </a>
    </div>
  );
}
