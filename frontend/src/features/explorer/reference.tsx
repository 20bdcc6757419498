import { ArrowLeft } from "lucide-react";
import { useRef, useState } from "react";
import { Button } from "@/components/button";
import { LoadingState } from "@/components/loading-state";
import { Notice } from "@/components/notice";
import { TextField } from "@/components/text-field";
import { classNames } from "@/lib/class-names";
import { useLoaded } from "@/lib/use-loaded";
import { loadSchema, type SchemaType, searchSchema } from "./schema";
import { TypeEntry } from "./type-entry";

const roots = ["Query", "Mutation", "Subscription"];

export function Reference() {
  const body = useRef<HTMLDivElement>(null);
  const [types, load] = useLoaded(loadSchema);
  const [search, setSearch] = useState("");
  const [typeStack, setTypeStack] = useState<string[]>([]);

  function find(text: string) {
    setSearch(text);
    setTypeStack([]);
    body.current?.scrollTo(0, 0);
  }

  // The button that was pressed disappears, so the panel takes the focus.
  function navigateTo(next: string[]) {
    setTypeStack(next);
    body.current?.scrollTo(0, 0);
    body.current?.focus({ preventScroll: true });
  }

  function content() {
    if (!types) return <LoadingState onRetry={load} />;
    if (types === "failed") {
      return (
        <div className="flex flex-col items-start gap-3 p-4">
          <Notice tone="danger">The schema could not be loaded.</Notice>
          <Button onClick={load}>Try again</Button>
        </div>
      );
    }
    const shown = visibleTypes(types, search.trim(), typeStack.at(-1));
    if (shown.length === 0) return <p className="p-4 text-ink-subtle">Nothing in the schema matches.</p>;
    return shown.map((type) => (
      <TypeEntry
        key={type.name}
        type={type}
        onOpen={(name) => name === typeStack.at(-1) || navigateTo([...typeStack, name])}
      />
    ));
  }

  return (
    <section aria-label="Schema" className="card flex min-w-0 flex-col md:col-span-2 xl:col-span-1">
      <div className="flex h-15 items-center gap-4 border-b px-4">
        <h2 className="font-semibold text-lead">Schema</h2>
        <TextField
          label="Search the schema"
          hideLabel
          type="search"
          placeholder="Search"
          value={search}
          onChange={(event) => find(event.target.value)}
        />
      </div>
      <div
        ref={body}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        className={classNames(
          "relative max-h-[70dvh] flex-1 divide-y overflow-auto rounded-b-card",
          "-outline-offset-2 xl:max-h-none xl:basis-0",
        )}
      >
        {typeStack.length > 0 && (
          <div className="p-1.5">
            <Button variant="ghost" size="small" onClick={() => navigateTo(typeStack.slice(0, -1))}>
              <ArrowLeft className="size-4" />
              Back
            </Button>
          </div>
        )}
        {content()}
      </div>
    </section>
  );
}

function visibleTypes(types: SchemaType[], search: string, opened: string | undefined): SchemaType[] {
  if (opened) return types.filter(({ name }) => name === opened);
  const operations = roots.flatMap((root) => types.filter(({ name }) => name === root));
  if (!search) return operations;
  return searchSchema([...operations, ...types.filter(({ name }) => !roots.includes(name))], search);
}
