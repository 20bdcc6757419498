import { useState } from "react";
import { Button } from "@/components/button";
import { DialogActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { TagInput } from "@/components/tag-input";

type Props = {
  /** Resolves to a message if it failed. */
  onApply: (add: string[], remove: string[]) => Promise<string | undefined>;
  onClose: () => void;
};

export function TagForm({ onApply, onClose }: Props) {
  const [add, setAdd] = useState<string[]>([]);
  const [remove, setRemove] = useState<string[]>([]);
  const [errors, setErrors] = useState<{ form?: string }>({});
  const [busy, setBusy] = useState(false);

  async function submit() {
    if (add.length + remove.length === 0) return setErrors({ form: "Name a tag to add or to remove." });
    setBusy(true);
    const failure = await onApply(add, remove);
    setBusy(false);
    if (failure) setErrors({ form: failure });
    else onClose();
  }

  return (
    <Form label="Tags" errors={errors} onSubmit={submit} className="flex flex-col gap-4">
      <TagInput label="Tags to add" value={add} onChange={setAdd} />
      <TagInput label="Tags to remove" placeholder="Remove a tag" value={remove} onChange={setRemove} />
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" variant="primary" busy={busy}>
          Apply
        </Button>
      </DialogActions>
    </Form>
  );
}
