import { useMutation } from "urql";
import { showToast } from "@/components/toasts";
import { graphql } from "@/lib/api/graphql";
import type { LinkDetails } from "@/lib/api/link-details";
import { errorMessageOf } from "@/lib/api/use-submit";

const ArchiveMutation = graphql(`
  mutation ArchiveLink($id: ID!, $archived: Boolean!) {
    payload: linksSetArchived(ids: [$id], archived: $archived) {
      results { link { id archived revision updatedAt } userErrors { message } }
      userErrors { field message }
    }
  }
`);

/** Archives the link, or brings it back if it is archived. */
export function useArchive({ id, code, archived }: LinkDetails) {
  const [{ fetching }, mutate] = useMutation(ArchiveMutation);

  async function toggle() {
    const outcome = await mutate({ id, archived: !archived });
    const failure = errorMessageOf(outcome) ?? outcome.data?.payload.results[0]?.userErrors[0]?.message;
    if (failure) showToast(`Could not ${archived ? "unarchive" : "archive"} ${code}`, failure);
  }

  return { toggle, busy: fetching };
}
