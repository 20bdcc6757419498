import { useQuery } from "urql";
import { graphql } from "@/lib/api/graphql";
import { hasTag } from "@/lib/tags";
import { useDebounced } from "@/lib/use-debounced";

const TagSuggestionsQuery = graphql(`
  query TagSuggestions($search: String) {
    tags(first: 60, search: $search) { nodes { name color linkCount } }
  }
`);

/** The workspace's tags that contain the text and are not chosen yet. */
export function useTagSuggestions(text: string, chosen: string[], enabled: boolean) {
  const typed = text.trim();
  const search = useDebounced(typed, 120);
  const [{ data }] = useQuery({
    query: TagSuggestionsQuery,
    variables: { search: search || undefined },
    pause: !enabled,
    requestPolicy: "cache-and-network",
  });
  // The query is debounced, so also filter its result by the current text.
  return (data?.tags.nodes ?? [])
    .filter(({ name }) => !hasTag(chosen, name) && name.toLowerCase().includes(typed.toLowerCase()))
    .slice(0, 6);
}
