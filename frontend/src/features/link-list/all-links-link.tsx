import { Link } from "@tanstack/react-router";
import { ArrowLeft } from "lucide-react";
import { lastSearch } from "./last-search";

/** Leads back to the list as it was left. The list itself scrolls to the row that was opened. */
export function AllLinksLink({ userId }: { userId: string }) {
  return (
    <Link
      to="/"
      search={lastSearch(userId)}
      resetScroll={false}
      className="flex items-center gap-1.5 rounded-sm font-medium text-ink-muted hover:text-ink"
    >
      <ArrowLeft className="size-4" />
      All links
    </Link>
  );
}
