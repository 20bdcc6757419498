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

/** The GraphQL connection arguments for the page at a cursor. */
export function pageArguments({ after, before }: Cursor, size: number) {
  return before ? { last: size, before } : { first: size, after };
}

type Props = { label: string; pageInfo: PageInfo; onPageChange: (cursor: Cursor) => void };

/** Previous and Next buttons for a `Section` that lists a GraphQL connection. */
export function CursorPager({ label, pageInfo, onPageChange }: Props) {
  if (!pageInfo.hasPreviousPage && !pageInfo.hasNextPage) return null;

  function goToPage(button: Element, cursor: Cursor) {
    focusSection(button);
    button.closest("section")?.scrollIntoView();
    onPageChange(cursor);
  }

  return (
    <nav aria-label={label} className="flex justify-between gap-2 border-t px-4 py-3 sm:justify-end sm:px-6">
      <Button
        disabled={!pageInfo.hasPreviousPage}
        onClick={(event) => goToPage(event.currentTarget, { before: pageInfo.startCursor })}
      >
        <ChevronLeft className="size-4" />
        Previous
      </Button>
      <Button
        disabled={!pageInfo.hasNextPage}
        onClick={(event) => goToPage(event.currentTarget, { after: pageInfo.endCursor })}
      >
        Next
        <ChevronRight className="size-4" />
      </Button>
    </nav>
  );
}
