import { type ComponentProps, useState } from "react";
import { useClient } from "urql";
import { Dialog, FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { OneTimeSecret } from "@/components/one-time-secret";
import { Snippet } from "@/components/snippet";
import { TextField } from "@/components/text-field";
import { showToast } from "@/components/toasts";
import { useSubmit } from "@/lib/api/use-submit";
import { successMessageOf, type Task, type TaskDialogContent, type TaskField, taskValues } from "./task";

type Props = Pick<ComponentProps<typeof Dialog>, "onClose" | "finalFocus"> & {
  task: Task;
  content: TaskDialogContent;
};

export function TaskDialog({ task, content, onClose, finalFocus }: Props) {
  const client = useClient();
  const { fields = [], Preview } = content;
  const { errors, setErrors, busy, submit } = useSubmit(fields.map(({ name }) => name));
  const [url, setUrl] = useState<string>();
  const [values, setValues] = useState(() => {
    const initialValues = { ...taskValues(), ...content.given };
    for (const { name, initial = "" } of fields) initialValues[name] = initial;
    return initialValues;
  });

  async function run(form: HTMLFormElement) {
    const entered = taskValues(new FormData(form));
    const payload = await submit(task.run(client, entered));
    if (!payload) return;
    if (payload.url) return setUrl(payload.url);
    onClose();
    showToast(successMessageOf(task, entered), task.successDetail);
    task.onDone?.();
  }

  function edit(name: TaskField["name"], value: string) {
    setValues({ ...values, [name]: value.trim() });
    // The errors were about the values that were sent.
    setErrors({});
  }

  const cancel = () => (busy && task.returnsSecret) || onClose();

  const actions = (previewPending: boolean) => (
    <FormActions busy={busy || previewPending} onCancel={cancel}>
      {content.submitLabel}
    </FormActions>
  );

  return (
    <Dialog
      open
      onClose={cancel}
      finalFocus={finalFocus}
      keepOpen={busy || url !== undefined}
      title={url ? successMessageOf(task, values) : content.title}
      description={url ? task.successDetail : content.description}
    >
      {url ? (
        <OneTimeSecret onDone={onClose}>
          <Snippet label="Link" text={url} />
        </OneTimeSecret>
      ) : (
        <Form label={content.submitLabel} errors={errors} onSubmit={run} className="flex flex-col gap-4">
          {fields.map(({ initial, ...field }) => (
            <TextField
              key={field.name}
              {...field}
              dir="auto"
              autoComplete="off"
              defaultValue={initial}
              error={errors[field.name]}
              onChange={(event) => edit(field.name, event.target.value)}
            />
          ))}
          <div className="contents" onChange={() => errors.form && setErrors({})}>
            {content.children}
            {Preview ? <Preview values={values}>{actions}</Preview> : actions(false)}
          </div>
        </Form>
      )}
    </Dialog>
  );
}
