import { useState } from "react";
import { FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { TagInput } from "@/components/tag-input";
import { useDialogAction } from "@/components/use-dialog-action";

type Props = {
  /** Resolves to a message if it failed. */
  onApply: (add: string[], remove: string[]) => Promise<string | undefined>;
  onClose: () => void;
};

export function TagForm({ onApply, onClose }: Props) {
  const [add, setAdd] = useState<string[]>([]);
  const [remove, setRemove] = useState<string[]>([]);
  const { errors, setErrors, busy, run } = useDialogAction(onClose);

  async function submit() {
    if (add.length + remove.length === 0) return setErrors({ form: "Name a tag to add or to remove." });
    await run(onApply(add, remove));
  }

  return (
    <Form label="Tags" errors={errors} onSubmit={submit} className="flex flex-col gap-4">
      <TagInput label="Tags to add" value={add} onChange={setAdd} />
      <TagInput label="Tags to remove" placeholder="Remove a tag" value={remove} onChange={setRemove} />
      <FormActions busy={busy} onCancel={onClose}>
        Apply
      </FormActions>
    </Form>
  );
}
