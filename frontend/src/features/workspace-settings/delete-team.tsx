import { useRef, useState } from "react";
import { useClient, useQuery } from "urql";
import { Button } from "@/components/button";
import { Dialog, FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { LoadingState } from "@/components/loading-state";
import { Notice } from "@/components/notice";
import { Section } from "@/components/section";
import { TextField } from "@/components/text-field";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";
import { formatLinkCount, isolate } from "@/lib/format";
import { goHome, useWorkspace } from "@/lib/workspace";
import { MoveBeforeDeletion } from "./move-before-deletion";

const DeletionQuery = graphql(`
  query TeamDeletion {
    workspace { id name linkCount }
    workspaces { id name personal role }
    trash: links(first: 1, filter: { status: [TRASHED] }) { totalCount }
  }
`);

const DeleteMutation = graphql(`
  mutation DeleteTeam($name: String!, $expectedLinkCount: Int64!) {
    payload: workspaceDelete(name: $name, expectedLinkCount: $expectedLinkCount) {
      userErrors { code field message }
    }
  }
`);

export function DeleteTeam() {
  const { name } = useWorkspace();
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <Section
      title="Delete team"
      description="Deletes it for every member, with its links and their clicks. You can move the links first."
      action={
        <Button className="text-danger" onClick={() => setOpen(true)}>
          Delete team
        </Button>
      }
    >
      <Dialog
        open={open}
        onClose={close}
        title={`Delete ${isolate(name)}?`}
        description="Its tokens, its invitations and its trash go with it. This cannot be undone."
      >
        <Confirmation onCancel={close} />
      </Dialog>
    </Section>
  );
}

function Confirmation({ onCancel }: { onCancel: () => void }) {
  const client = useClient();
  const [{ data, error, fetching, stale }, reload] = useQuery({
    query: DeletionQuery,
    requestPolicy: "network-only",
  });
  const { errors, setErrors, busy, submit } = useSubmit(["name"]);
  const [waiting, setWaiting] = useState(false);
  const [moved, setMoved] = useState<string>();
  const nameField = useRef<HTMLInputElement>(null);
  if (!data || error) return <LoadingState error={error} onRetry={reload} />;
  const { id, name, linkCount } = data.workspace;
  const trashCount = data.trash.totalCount;

  async function confirm(form: HTMLFormElement) {
    // A name that is copied from the title can bring the invisible marks around it.
    const typed = String(new FormData(form).get("name"))
      .trim()
      .replace(/^\u2068|\u2069$/g, "");
    const request = client
      .mutation(DeleteMutation, { name: typed, expectedLinkCount: linkCount })
      .toPromise();
    if (await submit(request)) {
      setWaiting(true);
      return goHome(`Deleted the team ${isolate(name)}`);
    }
    // The team may have more links by now, or another name.
    reload();
    if ((await request).data?.payload.userErrors[0]?.code === "STALE") {
      setErrors({
        form: "Links were added meanwhile, so nothing was deleted. Check the number, and confirm again.",
      });
    }
  }

  function handleMoveEnd(result?: string) {
    setWaiting(false);
    setMoved(result);
    reload();
    // The button that was pressed goes with the links.
    if (result) nameField.current?.focus();
  }

  return (
    <div className="flex flex-col gap-4">
      <div aria-live="polite">
        {linkCount === 0 ? (
          <Notice>{moved} The team has no links outside the trash, so none will stop working.</Notice>
        ) : (
          <Notice tone="warning">
            <strong>{formatLinkCount(linkCount)} will stop working</strong> at once. Only an admin can give
            the team’s codes out again.
          </Notice>
        )}
      </div>
      {trashCount > 0 && <p>{formatLinkCount(trashCount)} in the trash will be deleted for good.</p>}
      {linkCount + trashCount > 0 && (
        <MoveBeforeDeletion
          targets={data.workspaces.filter((each) => each.id !== id && each.role !== "VIEWER")}
          onStart={() => setWaiting(true)}
          onEnd={handleMoveEnd}
        />
      )}
      <Form label="Confirm deletion" errors={errors} onSubmit={confirm} className="flex flex-col gap-4">
        <TextField
          label="The team’s name"
          ref={nameField}
          name="name"
          dir="auto"
          autoComplete="off"
          autoCapitalize="none"
          required
          hint={
            <>
              Type “<bdi className="whitespace-pre-wrap">{name}</bdi>” to confirm.
            </>
          }
          error={errors.name}
        />
        <FormActions busy={busy || waiting || fetching || stale} onCancel={onCancel}>
          Delete for good
        </FormActions>
      </Form>
    </div>
  );
}
