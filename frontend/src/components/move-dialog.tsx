import { type ComponentProps, useState } from "react";
import { useMoveTargets } from "@/lib/move-targets";
import { type Workspace, workspaceLabel } from "@/lib/workspace";
import { Dialog, FormActions } from "./dialog";
import { Form } from "./form";
import { SelectField } from "./select-field";
import { useDialogAction } from "./use-dialog-action";

type FormProps = {
  /** Resolves to a message if it failed, which keeps the dialog open. */
  onMove: (target: Workspace) => Promise<string | undefined>;
  onClose: () => void;
};

type Props = FormProps &
  Pick<ComponentProps<typeof Dialog>, "open" | "finalFocus"> & {
    /** One link's code, or the number of links. */
    subject: string;
  };

export function MoveDialog({ subject, onMove, ...dialog }: Props) {
  return (
    <Dialog
      {...dialog}
      title={`Move ${subject} to another workspace`}
      description={
        "Codes, tags, history and clicks move too. Visitors notice nothing, " +
        "but this workspace’s API tokens lose access."
      }
    >
      <MoveForm onMove={onMove} onClose={dialog.onClose} />
    </Dialog>
  );
}

function consequenceOf({ personal, isOwner }: Workspace): string {
  if (personal) return "Only you will have access. The members of this team lose theirs.";
  const access = "Every member of that team will have access.";
  return isOwner ? access : `${access} You are an editor there, so you cannot undo this.`;
}

function MoveForm({ onMove, onClose }: FormProps) {
  const targets = useMoveTargets();
  const [targetId, setTargetId] = useState(targets[0]?.id ?? "");
  const { errors, setErrors, busy, run } = useDialogAction(onClose);
  const target = targets.find(({ id }) => id === targetId);
  const options = targets.map((each) => ({ value: each.id, label: workspaceLabel(each) }));

  async function submit() {
    if (busy) return;
    if (!target) return setErrors({ form: "Choose a workspace in which you can edit links." });
    await run(onMove(target));
  }

  return (
    <Form label="Move" errors={errors} onSubmit={submit} className="flex flex-col gap-4">
      {/* If the chosen workspace is lost meanwhile, no other may take its place unasked. */}
      <SelectField
        label="Move to"
        value={targetId}
        options={target ? options : [{ value: targetId, label: "Choose a workspace" }, ...options]}
        hint={target && consequenceOf(target)}
        onChange={setTargetId}
      />
      <FormActions busy={busy} onCancel={onClose}>
        Move
      </FormActions>
    </Form>
  );
}
