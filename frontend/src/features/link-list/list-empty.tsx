import { Link } from "@tanstack/react-router";
import { CloudAlert, Link2, SearchX, Trash2 } from "lucide-react";
import type { CombinedError } from "urql";
import { Button, buttonClass } from "@/components/button";
import { EmptyState } from "@/components/empty-state";
import { describeError } from "@/lib/api/errors";
import { type ChangeSearch, isFiltered, type ListSearch, noFilters } from "./list-search";

type Props = {
  search: ListSearch;
  /** Absent if the list could not be loaded. */
  total?: number;
  error?: CombinedError;
  onRetry: () => void;
  onChange: ChangeSearch;
};

/** Explains why there are no rows, and offers a next step. */
export function ListEmpty({ search, total, error, onRetry, onChange }: Props) {
  const toFirstPage = (search.after || search.before) && (
    <Button onClick={() => onChange({})}>Go to the first page</Button>
  );
  const clear = isFiltered(search) && (
    <Button onClick={() => onChange(noFilters(search))}>Clear search and filters</Button>
  );

  if (total === undefined) {
    return (
      <div role="alert">
        <EmptyState
          icon={CloudAlert}
          title="Your links could not be loaded"
          description={describeError(error)}
        >
          <Button onClick={onRetry}>Try again</Button>
          {toFirstPage || clear}
        </EmptyState>
      </div>
    );
  }
  if (total > 0) {
    return (
      <EmptyState
        icon={Link2}
        title="Nothing on this page"
        description="The list has changed since this page was opened or bookmarked."
      >
        {toFirstPage}
      </EmptyState>
    );
  }
  if (clear) {
    return (
      <EmptyState
        icon={SearchX}
        title="No links match"
        description="A link has to match every word and every filter. Try fewer."
      >
        {clear}
      </EmptyState>
    );
  }
  if (search.status === "trashed") {
    return (
      <EmptyState
        icon={Trash2}
        title="The trash is empty"
        description="Links in the trash stop redirecting, and keep their codes and clicks until you delete them."
      />
    );
  }
  return (
    <EmptyState
      icon={Link2}
      title="No links yet"
      description="Paste a URL anywhere and press Enter. The short link is copied to your clipboard."
    >
      <Link to="/import" className={buttonClass()}>
        Import from another shortener
      </Link>
    </EmptyState>
  );
}
