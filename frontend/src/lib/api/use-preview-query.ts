import { type AnyVariables, type DocumentInput, useQuery } from "urql";
import { useDebounced } from "@/lib/use-debounced";

/**
 * Asks again whenever typing pauses. The earlier answer stays meanwhile, and `current` says whether it is the
 * answer to these very variables.
 */
export function usePreviewQuery<Data, Variables extends AnyVariables>(
  query: DocumentInput<Data, Variables>,
  variables: Variables,
  wanted: (variables: Variables) => boolean = () => true,
) {
  const typed = JSON.stringify(variables);
  const settled = useDebounced(typed);
  const asked: Variables = JSON.parse(settled);
  const pause = !wanted(asked);
  const [{ data, error, fetching, stale }] = useQuery<Data, Variables>({
    query,
    variables: asked,
    pause,
    requestPolicy: "network-only",
  });
  return { data, error, current: settled === typed && !pause && !fetching && !stale };
}
