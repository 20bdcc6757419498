import { type ComponentProps, useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { Dialog, DialogActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { ShownOnce } from "@/components/one-time-secret";
import { Snippet } from "@/components/snippet";
import { TextField } from "@/components/text-field";
import { showToast } from "@/components/toasts";
import { useSubmit } from "@/lib/api/use-submit";
import { type Question, type Task, taskValues } from "./task";

type Props = Pick<ComponentProps<typeof Dialog>, "onClose" | "finalFocus"> & {
  task: Task;
  question: Question;
};

export function TaskDialog({ task, question, onClose, finalFocus }: Props) {
  const client = useClient();
  const { fields = [] } = question;
  const { errors, busy, submit } = useSubmit(fields.map(({ name }) => name));
  const [url, setUrl] = useState<string>();

  async function run(form: HTMLFormElement) {
    const payload = await submit(task.run(client, taskValues(new FormData(form))));
    if (!payload) return;
    if (payload.url) return setUrl(payload.url);
    onClose();
    showToast(task.done, task.advice);
    task.onDone?.();
  }

  return (
    <Dialog
      open
      onClose={onClose}
      finalFocus={finalFocus}
      insistent={busy || url !== undefined}
      title={url ? task.done : question.title}
      description={url ? task.advice : question.description}
    >
      {url ? (
        <ShownOnce onDone={onClose}>
          <Snippet label="Link" text={url} />
        </ShownOnce>
      ) : (
        <Form label={question.action} errors={errors} onSubmit={run} className="flex flex-col gap-4">
          {fields.map(({ initial, ...field }) => (
            <TextField
              key={field.name}
              {...field}
              dir="auto"
              autoComplete="off"
              defaultValue={initial}
              error={errors[field.name]}
            />
          ))}
          <DialogActions>
            <Button onClick={onClose}>Cancel</Button>
            <Button type="submit" variant="primary" busy={busy}>
              {question.action}
            </Button>
          </DialogActions>
        </Form>
      )}
    </Dialog>
  );
}
