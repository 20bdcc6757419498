import { useState } from "react";
import { useMutation } from "urql";
import { Button } from "@/components/button";
import { graphql } from "@/lib/api/graphql";

const UnarchiveMutation = graphql(`
  mutation UnarchiveReusedLink($id: ID!) {
    linksSetArchived(ids: [$id], archived: false) {
      results { link { id archived revision } }
    }
  }
`);

const messages = {
  archived: "It is archived, so it is not in your list.",
  unarchived: "It is back in your list.",
  failed: "It could not be unarchived.",
};

/** Explains why a reused link does not appear in the list, and offers to put it back there. */
export function ArchivedNotice({ linkId }: { linkId: string }) {
  const [{ fetching }, mutate] = useMutation(UnarchiveMutation);
  const [state, setState] = useState<keyof typeof messages>("archived");

  async function unarchive() {
    const { data } = await mutate({ id: linkId });
    setState(data?.linksSetArchived.results[0]?.link ? "unarchived" : "failed");
  }

  return (
    <p className="order-last mt-1 flex min-h-8 basis-full items-center gap-x-3 text-ink-muted">
      {messages[state]}
      {state !== "unarchived" && (
        <Button size="small" busy={fetching} onClick={unarchive}>
          Unarchive
        </Button>
      )}
    </p>
  );
}
