import { useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { ConfirmDialog } from "@/components/confirm-dialog";
import { Section } from "@/components/section";
import { graphql } from "@/lib/api/graphql";
import { type LinkDetails, LinkDetailsFragment } from "@/lib/api/link-details";
import { errorMessageOf } from "@/lib/api/use-submit";
import { formatDateTime } from "@/lib/format";

const ResetMutation = graphql(
  `mutation ResetStats($id: ID!) {
    payload: linkStatsReset(id: $id) { link { ...LinkDetails } userErrors { field message } }
  }`,
  [LinkDetailsFragment],
);

export function ResetStats({ link }: { link: LinkDetails }) {
  const client = useClient();
  const [confirming, setConfirming] = useState(false);
  const since = link.resetAt ? `Last reset on ${formatDateTime(link.resetAt)}.` : "The link keeps working.";
  return (
    <Section
      title="Reset the counts"
      description={`Count from zero again, for example after testing. ${since}`}
      action={
        <Button
          className="text-danger"
          disabled={link.trashedAt !== null}
          onClick={() => setConfirming(true)}
        >
          Reset statistics
        </Button>
      }
    >
      <ConfirmDialog
        open={confirming}
        onClose={() => setConfirming(false)}
        title={`Reset the statistics of ${link.code}?`}
        description={
          "Every click on any of its codes is deleted, whatever range and filters " +
          "are shown. This cannot be undone."
        }
        action="Reset statistics"
        onConfirm={async () => errorMessageOf(await client.mutation(ResetMutation, { id: link.id }))}
      />
    </Section>
  );
}
