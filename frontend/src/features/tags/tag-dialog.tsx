import { type RefObject, useRef } from "react";
import { useClient } from "urql";
import { ConfirmDialog } from "@/components/confirm-dialog";
import { Dialog } from "@/components/dialog";
import type { TagColor } from "@/components/tag-chip";
import { graphql } from "@/lib/api/graphql";
import { errorMessageOf } from "@/lib/api/use-submit";
import { ColorTag } from "./color-tag";
import { MergeTags } from "./merge-tags";
import { RenameTag } from "./rename-tag";

const DeleteMutation = graphql(`
  mutation DeleteTag($name: String!) {
    payload: tagDelete(name: $name) { userErrors { field message } }
  }
`);

export type TagTask = { action: "color" | "rename" | "merge" | "delete"; name: string; color: TagColor };

type Props = TagTask & {
  /** Takes the focus after a change, which removes the row that had it. */
  fallback: RefObject<HTMLElement | null>;
  onClose: () => void;
};

export function TagDialog({ action, name, color, fallback, onClose }: Props) {
  const client = useClient();
  const changed = useRef(false);
  const dialog = { open: true, onClose, finalFocus: () => (changed.current ? fallback.current : true) };

  function done() {
    changed.current = true;
    onClose();
  }

  async function remove() {
    const failure = errorMessageOf(await client.mutation(DeleteMutation, { name }));
    changed.current = !failure;
    return failure;
  }

  switch (action) {
    case "color":
      return (
        <Dialog {...dialog} title={`Colour of ${name}`} description="It stays if you rename the tag.">
          <ColorTag name={name} color={color} onClose={onClose} />
        </Dialog>
      );
    case "rename":
      return (
        <Dialog {...dialog} title={`Rename ${name}`} description="The name changes on all its links.">
          <RenameTag name={name} onDone={done} onCancel={onClose} />
        </Dialog>
      );
    case "merge":
      return (
        <Dialog {...dialog} title="Merge tags" description="Their links all get the tag that you keep.">
          <MergeTags name={name} onDone={done} onCancel={onClose} />
        </Dialog>
      );
    case "delete":
      return (
        <ConfirmDialog
          {...dialog}
          title={`Delete the tag ${name}?`}
          description="It is taken off all its links. The links stay."
          action="Delete tag"
          onConfirm={remove}
        />
      );
  }
}
