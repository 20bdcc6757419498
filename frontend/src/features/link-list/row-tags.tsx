import { TagChip, type TagColor } from "@/components/tag-chip";

const shown = 2;

type Props = { tags: { name: string; color: TagColor }[]; onPick: (tag: string) => void };

export function RowTags({ tags, onPick }: Props) {
  if (tags.length === 0) return null;
  const hidden = tags.slice(shown).map(({ name }) => name);
  return (
    <div className="flex min-w-0 max-w-full items-center gap-1 text-caption text-ink-muted lg:max-w-48 lg:shrink-0">
      {tags.slice(0, shown).map(({ name, color }) => (
        <button
          key={name}
          type="button"
          tabIndex={-1}
          aria-label={`Show links tagged ${name}`}
          title={name}
          className="flex h-6 min-w-6 items-center rounded-md hover:*:border-current/50"
          onClick={() => onPick(name)}
        >
          <TagChip name={name} color={color} />
        </button>
      ))}
      {hidden.length > 0 && (
        <span title={hidden.join(", ")} className="shrink-0 px-0.5">
          +{hidden.length}
          <span className="sr-only"> more tags</span>
        </span>
      )}
    </div>
  );
}
