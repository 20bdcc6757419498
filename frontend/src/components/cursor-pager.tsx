import { ChevronLeft, ChevronRight } from "lucide-react";
import { Button } from "./button";
import { focusSection } from "./section";

export type Cursor = { after?: string | null; before?: string | null };

type PageInfo = {
  hasPreviousPage: boolean;
  hasNextPage: boolean;
  startCursor: string | null;
  endCursor: string | null;
};

/** The arguments of a connection for the page at a cursor. */
export function pageArguments({ after, before }: Cursor, size: number) {
  return before ? { last: size, before } : { first: size, after };
}

type Props = { label: string; pageInfo: PageInfo; onTurn: (cursor: Cursor) => void };

/** The foot of a `Section` that lists a connection. */
export function CursorPager({ label, pageInfo, onTurn }: Props) {
  if (!pageInfo.hasPreviousPage && !pageInfo.hasNextPage) return null;

  function turn(button: Element, cursor: Cursor) {
    focusSection(button);
    button.closest("section")?.scrollIntoView({ block: "nearest" });
    onTurn(cursor);
  }

  return (
    <nav aria-label={label} className="flex justify-between gap-2 border-t px-4 py-3 sm:justify-end sm:px-6">
      <Button
        disabled={!pageInfo.hasPreviousPage}
        onClick={(event) => turn(event.currentTarget, { before: pageInfo.startCursor })}
      >
        <ChevronLeft className="size-4" />
        Previous
      </Button>
      <Button
        disabled={!pageInfo.hasNextPage}
        onClick={(event) => turn(event.currentTarget, { after: pageInfo.endCursor })}
      >
        Next
        <ChevronRight className="size-4" />
      </Button>
    </nav>
  );
}
