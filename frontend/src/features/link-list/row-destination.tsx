import { CornerDownRight } from "lucide-react";
import { displayUrl } from "@/lib/format";

export function RowDestination({ url, title }: { url: string; title: string | null }) {
  return (
    <div className="flex flex-col gap-x-2 text-caption text-ink-subtle lg:flex-row lg:items-center">
      {title && (
        <bdi
          title={title}
          className="max-w-full shrink-0 self-start truncate text-ink lg:max-w-3/5 lg:self-auto"
        >
          {title}
        </bdi>
      )}
      <span className="flex min-w-0 items-center gap-1">
        <CornerDownRight className="size-3.5 shrink-0" />
        <a
          href={url}
          title={url}
          target="_blank"
          rel="noreferrer"
          className="truncate rounded-sm py-0.75 hover:underline"
        >
          {displayUrl(url)}
        </a>
      </span>
    </div>
  );
}
