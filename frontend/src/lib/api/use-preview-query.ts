import { type AnyVariables, type DocumentInput, useQuery } from "urql";
import { useDebounced } from "@/lib/use-debounced";

/**
 * A debounced query for live previews. The previous result stays while the next loads, and `current` is true once
 * the result matches `variables`.
 */
export function usePreviewQuery<Data, Variables extends AnyVariables>(
  query: DocumentInput<Data, Variables>,
  variables: Variables,
  enabled: (variables: Variables) => boolean = () => true,
) {
  const typed = JSON.stringify(variables);
  const settled = useDebounced(typed);
  const debouncedVariables: Variables = JSON.parse(settled);
  const pause = !enabled(debouncedVariables);
  const [{ data, error, fetching, stale }] = useQuery<Data, Variables>({
    query,
    variables: debouncedVariables,
    pause,
    requestPolicy: "network-only",
  });
  return { data, error, current: settled === typed && !pause && !fetching && !stale };
}
