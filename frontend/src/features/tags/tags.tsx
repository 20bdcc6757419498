import { Merge, Palette, Pencil, Tag, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { IconButton } from "@/components/button";
import { type Cursor, CursorPager, pageArguments } from "@/components/cursor-pager";
import { EmptyState } from "@/components/empty-state";
import { LoadingState } from "@/components/loading-state";
import { Section, SectionRows } from "@/components/section";
import { TagChip, type TagColor } from "@/components/tag-chip";
import { TextField } from "@/components/text-field";
import { graphql } from "@/lib/api/graphql";
import { useFollowedQuery } from "@/lib/api/use-followed-query";
import { formatCount, formatLinkCount } from "@/lib/format";
import { useDebounced } from "@/lib/use-debounced";
import { TagDialog, type TagTask } from "./tag-dialog";

const TagsQuery = graphql(`
  query ManageTags($search: String, $first: Int, $after: String, $last: Int, $before: String) {
    tags(search: $search, first: $first, after: $after, last: $last, before: $before) {
      nodes { name color linkCount archivedCount }
      pageInfo { hasPreviousPage hasNextPage startCursor endCursor }
    }
  }
`);

const pageSize = 50;

export function Tags() {
  const searchField = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  const [cursor, setCursor] = useState<Cursor>({});
  const [task, setTask] = useState<TagTask>();
  const search = useDebounced(typed.trim());
  const [{ data, error }, reload] = useFollowedQuery({
    query: TagsQuery,
    variables: { search: search || undefined, ...pageArguments(cursor, pageSize) },
  });
  // The last tag of a later page was deleted.
  if (data?.tags.nodes.length === 0 && (cursor.after || cursor.before)) setCursor({});

  function find(text: string) {
    setTyped(text);
    setCursor({});
  }

  return (
    <Section
      title="Tags"
      description="A tag exists while a link has it. Links in the trash are not counted."
      action={
        <div className="w-full sm:w-56">
          <TextField
            ref={searchField}
            label="Find a tag"
            hideLabel
            type="search"
            placeholder="Find a tag"
            value={typed}
            onChange={(event) => find(event.target.value)}
          />
        </div>
      }
    >
      {!data || error ? (
        <LoadingState error={error} onRetry={reload} />
      ) : data.tags.nodes.length === 0 ? (
        <div className="border-t">
          <EmptyState
            icon={Tag}
            title={search ? "No tag matches" : "No tags yet"}
            description={search ? "Try a part of its name." : "Add them when you shorten or edit a link."}
          />
        </div>
      ) : (
        <>
          <SectionRows>
            {data.tags.nodes.map((tag) => (
              <TagRow key={tag.name} {...tag} onTask={setTask} />
            ))}
          </SectionRows>
          <CursorPager label="Tag pages" pageInfo={data.tags.pageInfo} onPageChange={setCursor} />
        </>
      )}
      {task && <TagDialog {...task} fallback={searchField} onClose={() => setTask(undefined)} />}
    </Section>
  );
}

type RowProps = {
  name: string;
  color: TagColor;
  linkCount: number;
  archivedCount: number;
  onTask: (task: TagTask) => void;
};

function TagRow({ name, color, linkCount, archivedCount, onTask }: RowProps) {
  const start = (action: TagTask["action"]) => () => onTask({ action, name, color });
  return (
    <li className="flex items-center gap-3">
      <span className="flex min-w-0 flex-1 gap-x-3 gap-y-1 max-sm:flex-col sm:items-center">
        <span title={name} className="flex min-w-0">
          <TagChip name={name} color={color} />
        </span>{" "}
        <span className="shrink-0 text-ink-subtle tabular-nums sm:ms-auto sm:me-3">
          {formatLinkCount(linkCount)}
          {archivedCount > 0 && `, ${formatCount(archivedCount)} archived`}
        </span>
      </span>
      <span className="-my-1 -me-2 flex">
        <IconButton icon={Palette} label={`Colour ${name}`} onClick={start("color")} />
        <IconButton icon={Pencil} label={`Rename ${name}`} onClick={start("rename")} />
        <IconButton icon={Merge} label={`Merge ${name}`} onClick={start("merge")} />
        <IconButton icon={Trash2} label={`Delete ${name}`} onClick={start("delete")} />
      </span>
    </li>
  );
}
