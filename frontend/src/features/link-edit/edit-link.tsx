import { useState } from "react";
import { ConfirmDialog } from "@/components/confirm-dialog";
import { EditConflict } from "@/components/edit-conflict";
import { Form } from "@/components/form";
import { urlInput } from "@/components/input-props";
import { bind, type FormState } from "@/components/link-form/form-state";
import { LinkFields } from "@/components/link-form/link-fields";
import { urlHint } from "@/components/link-form/url-hint";
import { SaveBar } from "@/components/save-bar";
import { Section, SectionBody } from "@/components/section";
import { TextField } from "@/components/text-field";
import { UnsavedText } from "@/components/unsaved-text";
import type { LinkDetails } from "@/lib/api/link-details";
import { useLinkEdits } from "@/lib/api/use-link-edits";
import { describeChanges, describeField, draftLabels } from "@/lib/draft-text";
import {
  draftOf,
  errorFields,
  parseDraft,
  singleEntry,
  toUpdateInput,
  validateDraft,
} from "@/lib/link-draft";
import { isPast, validateDateInputs } from "@/lib/time-fields";
import { useWorkspace } from "@/lib/workspace";
import { LinkSettings } from "./link-settings";

const model = { read: draftOf, parse: parseDraft, toInput: toUpdateInput };

export function EditLink({
  link,
  userId,
  publicUrl,
}: {
  link: LinkDetails;
  userId: string;
  publicUrl: string;
}) {
  const { canEdit } = useWorkspace();
  const edits = useLinkEdits({ form: "details", userId, link }, model);
  const { saved, values, errors } = edits;
  const [confirming, setConfirming] = useState(false);
  const form: FormState = { draft: values, errors, onChange: edits.edit, link };
  const editHint = values.url === saved.url ? undefined : urlHint([singleEntry(values.url)], form);
  const hint =
    link.variants.length > 0 ? "While the link is split, visitors go to its variants instead." : editHint;

  function submit(element: HTMLFormElement) {
    const validationErrors = validateDateInputs(element) ?? validateDraft(values, saved);
    if (validationErrors) edits.setErrors(validationErrors);
    else if (isPast(values.expiresAt) && !isPast(saved.expiresAt)) setConfirming(true);
    else void edits.save(errorFields);
  }

  if (!canEdit) {
    return (
      <div className="flex flex-col gap-6">
        <UnsavedText entries={describeChanges(values, saved)} onDiscard={edits.discard} />
        <LinkSettings saved={saved} />
      </div>
    );
  }
  return (
    <Section title="Details" description="The short link stays the same, whatever you change here.">
      <SectionBody>
        <Form label="Edit link" errors={errors} onSubmit={submit} className="flex flex-col gap-5">
          {edits.conflicts.map((field) => (
            <EditConflict
              key={field}
              label={draftLabels[field] ?? field}
              saved={describeField(saved, field)}
              mine={describeField(values, field)}
              onChoose={(version) => edits.choose(field, version)}
            />
          ))}
          <LinkFields form={form} publicUrl={publicUrl}>
            <TextField {...bind(form, "url")} {...urlInput} label="Destination" required hint={hint} />
          </LinkFields>
          <SaveBar
            action="Save changes"
            busy={edits.busy}
            done={edits.done}
            onDiscard={edits.unsaved ? edits.discard : undefined}
          />
        </Form>
      </SectionBody>
      <ConfirmDialog
        open={confirming}
        onClose={() => setConfirming(false)}
        title={`Expire ${link.code} now?`}
        description="The expiry is in the past, so visitors will stop reaching the destination at once."
        action="Save and expire"
        onConfirm={async () => {
          // The form shows a failure, at the field that it is about.
          await edits.save(errorFields);
          return undefined;
        }}
      />
    </Section>
  );
}
