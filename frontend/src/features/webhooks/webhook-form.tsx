import { useState } from "react";
import { FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { urlInput } from "@/components/input-props";
import { Notice } from "@/components/notice";
import { RadioGroup } from "@/components/radio-group";
import { TextField } from "@/components/text-field";
import { useSubmit } from "@/lib/api/use-submit";
import { TypesField } from "./types-field";
import { formats } from "./webhook";
import type { Draft } from "./webhook-draft";

const formatOptions = (["STANDARD", "SLACK"] as const).map((value) => ({ ...formats[value], value }));

const addresses = {
  STANDARD: {
    placeholder: "https://example.com/hooks/linnet",
    hint: "Linnet posts each event to this address.",
  },
  SLACK: {
    placeholder: "https://hooks.slack.com/services/…",
    hint: "In your Slack app, open Incoming Webhooks, add one to a channel, and copy its URL.",
  },
};

export const useWebhookSubmit = () => useSubmit(["url", "description", "types"]);

type Props = {
  initial: Draft;
  editing?: boolean;
  state: ReturnType<typeof useWebhookSubmit>;
  onSubmit: (draft: Draft) => void;
  onCancel: () => void;
};

export function WebhookForm({
  initial,
  editing,
  state: { errors, setErrors, busy },
  onSubmit,
  onCancel,
}: Props) {
  const [draft, setDraft] = useState(initial);
  const change = (changes: Partial<Draft>) => setDraft({ ...draft, ...changes });
  const wasSlack = editing && initial.format === "SLACK";
  const { placeholder, hint } = addresses[draft.format];

  function submit() {
    // The server would read an empty list as all types.
    if (draft.types?.length === 0) setErrors({ types: "Choose at least one type." });
    else onSubmit(draft);
  }

  return (
    <Form label="Webhook" errors={errors} onSubmit={submit} className="flex flex-col gap-5">
      <TextField
        {...urlInput}
        label="Address"
        required={!wasSlack}
        placeholder={wasSlack ? undefined : placeholder}
        hint={
          wasSlack ? "The present address is a secret, and is not shown. Leave this empty to keep it." : hint
        }
        value={draft.url}
        error={errors.url}
        onChange={(event) => change({ url: event.target.value })}
      />
      <TextField
        label="Description"
        autoComplete="off"
        dir="auto"
        hint="Optional. It names the webhook in the list."
        value={draft.description}
        error={errors.description}
        onChange={(event) => change({ description: event.target.value })}
      />
      <RadioGroup
        legend="Format"
        options={formatOptions}
        value={draft.format}
        onChange={(format) => change({ format })}
      >
        {wasSlack && draft.format === "STANDARD" && (
          <Notice>To get a secret for checking signatures, press Rotate secret after saving.</Notice>
        )}
      </RadioGroup>
      <TypesField value={draft.types} error={errors.types} onChange={(types) => change({ types })} />
      <FormActions busy={busy} onCancel={onCancel}>
        {editing ? "Save changes" : "Create webhook"}
      </FormActions>
    </Form>
  );
}
