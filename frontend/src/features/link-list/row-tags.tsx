const shown = 2;

export function RowTags({ tags, onPick }: { tags: string[]; onPick: (tag: string) => void }) {
  if (tags.length === 0) return null;
  return (
    <div className="flex min-w-0 items-center gap-1 text-caption text-ink-muted max-md:mt-1 md:max-w-52 md:shrink-0">
      {tags.slice(0, shown).map((tag) => (
        <button
          key={tag}
          type="button"
          aria-label={`Show links tagged ${tag}`}
          title={tag}
          dir="auto"
          className="h-6 truncate rounded-md bg-sunken px-2 font-medium hover:bg-line hover:text-ink"
          onClick={() => onPick(tag)}
        >
          {tag}
        </button>
      ))}
      {tags.length > shown && (
        <span title={tags.slice(shown).join(", ")} className="shrink-0 px-0.5">
          +{tags.length - shown}
          <span className="sr-only"> more tags</span>
        </span>
      )}
    </div>
  );
}
