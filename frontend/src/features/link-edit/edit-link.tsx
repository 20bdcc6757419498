import { useState } from "react";
import { ConfirmDialog } from "@/components/confirm-dialog";
import { EditConflict } from "@/components/edit-conflict";
import { Form } from "@/components/form";
import { bind, type FormState } from "@/components/link-form/form-state";
import { LinkFields } from "@/components/link-form/link-fields";
import { urlHint } from "@/components/link-form/url-hint";
import { SaveBar } from "@/components/save-bar";
import { Section, SectionBody } from "@/components/section";
import { TextField } from "@/components/text-field";
import { urlInput } from "@/components/url-input";
import type { LinkDetails } from "@/lib/api/link-details";
import { useLinkEdits } from "@/lib/api/use-link-edits";
import { formatDateTime } from "@/lib/format";
import {
  type Draft,
  type DraftField,
  draftOf,
  errorFields,
  parseDraft,
  singleEntry,
  toUpdateInput,
  validateDraft,
} from "@/lib/link-draft";
import { isPast, toInstant, validateDateInputs } from "@/lib/time-fields";

const model = { read: draftOf, parse: parseDraft, toInput: toUpdateInput };

/** The fields that can conflict. Tags are merged, and two changes to a checkbox always agree. */
const labels: Partial<Record<DraftField, string>> = {
  url: "Destination",
  title: "Title",
  notes: "Notes",
  startsAt: "Starts",
  expiresAt: "Expires",
  maxClicks: "Click cap",
  fallbackUrl: "Fallback destination",
  redirectStatus: "Redirect",
};

function describe(draft: Draft, field: DraftField): string {
  const instant = (field === "startsAt" || field === "expiresAt") && toInstant(draft[field]);
  return instant ? formatDateTime(instant) : String(draft[field]);
}

export function EditLink({
  link,
  userId,
  publicUrl,
}: {
  link: LinkDetails;
  userId: string;
  publicUrl: string;
}) {
  const edits = useLinkEdits({ form: "details", userId, link }, model);
  const { saved, values, errors } = edits;
  const [confirming, setConfirming] = useState(false);
  const form: FormState = { draft: values, errors, onChange: edits.edit, link };
  const hint = values.url === saved.url ? undefined : urlHint([singleEntry(values.url)], form);

  function submit(element: HTMLFormElement) {
    const validationErrors = validateDateInputs(element) ?? validateDraft(values, saved);
    if (validationErrors) edits.setErrors(validationErrors);
    else if (isPast(values.expiresAt) && !isPast(saved.expiresAt)) setConfirming(true);
    else void edits.save(errorFields);
  }

  return (
    <Section title="Details" description="The short link stays the same, whatever you change here.">
      <SectionBody>
        <Form label="Edit link" errors={errors} onSubmit={submit} className="flex flex-col gap-5">
          {edits.conflicts.map((field) => (
            <EditConflict
              key={field}
              label={labels[field] ?? field}
              saved={describe(saved, field)}
              mine={describe(values, field)}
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
