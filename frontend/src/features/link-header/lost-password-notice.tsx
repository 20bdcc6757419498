import { useQuery } from "urql";
import { Notice } from "@/components/notice";
import { graphql } from "@/lib/api/graphql";
import type { LinkDetails } from "@/lib/api/link-details";

const CreationQuery = graphql(`query LinkCreation($id: ID!) {
  link(id: $id) {
    id
    history(last: 1) { nodes { id kind changes { field before after } } }
  }
}`);

/** Warns of a password that an import left out, which the link's first event records as removed. */
export function LostPasswordNotice({ link }: { link: LinkDetails }) {
  const [{ data }] = useQuery({ query: CreationQuery, variables: { id: link.id } });
  const first = data?.link?.id === link.id ? data.link.history.nodes[0] : undefined;
  const lost =
    first?.kind === "CREATED" && first.changes.some(({ field, after }) => field === "password" && !after);
  if (!lost) return null;
  return (
    <Notice tone="warning">
      This link had a password, which the imported file did not hold.{" "}
      {link.enabled
        ? "Anybody can open it until you set one."
        : "Set one before you switch the link on, or anybody can open it."}
    </Notice>
  );
}
