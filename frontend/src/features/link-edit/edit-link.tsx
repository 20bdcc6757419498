import { useId, useState } from "react";
import { useClient } from "urql";
import { AccessFields } from "@/components/access-fields";
import { DisclosureButton } from "@/components/disclosure-button";
import { DisclosurePanel } from "@/components/disclosure-panel";
import { Form } from "@/components/form";
import { SaveBar } from "@/components/save-bar";
import { Section, SectionBody } from "@/components/section";
import { TagInput } from "@/components/tag-input";
import { TextField } from "@/components/text-field";
import { urlInput } from "@/components/url-input";
import { accessFields, countAccess, validateAccess } from "@/lib/access-settings";
import { type LinkDetails, UpdateLinkMutation } from "@/lib/api/link-details";
import { useSubmit } from "@/lib/api/use-submit";
import { dateTimeInput, validateDateInputs, zoneHint } from "@/lib/time-fields";
import { changes, editFields, savedValues, type Values } from "./edits";
import { RedirectField } from "./redirect-field";
import { useEdits } from "./use-edits";

export function EditLink({ link, userId }: { link: LinkDetails; userId: string }) {
  const client = useClient();
  const accessId = useId();
  const { errors, setErrors, busy, submit } = useSubmit(editFields);
  // State holds only the edited fields, so the others update when the link does.
  const [edits, setEdits] = useEdits(userId, link.id);
  const [done, setDone] = useState<string>();
  const saved = savedValues(link);
  const values = { ...saved, ...edits };
  const touched = Object.keys(edits).length > 0;
  const [accessOpen, setAccessOpen] = useState(countAccess(values) > 0);
  // Expand the panel, so that an invalid field is visible when the form focuses it.
  const [previousErrors, setPreviousErrors] = useState(errors);
  if (previousErrors !== errors) {
    setPreviousErrors(errors);
    if (accessFields.some((field) => errors[field])) setAccessOpen(true);
  }

  function edit(change: Partial<Values>) {
    setEdits((earlier) => ({ ...earlier, ...change }));
    setDone(undefined);
  }

  async function save(form: HTMLFormElement) {
    const validationErrors = validateDateInputs(form) ?? validateAccess(values, link.hasPassword);
    if (validationErrors) return setErrors(validationErrors);
    const input = changes(saved, values);
    const changed = Object.keys(input).length > 0;
    if (changed && !(await submit(client.mutation(UpdateLinkMutation, { id: link.id, input })))) return;
    setErrors({});
    // Whatever was typed while the request ran stays.
    setEdits((latest) => (latest === edits ? {} : latest));
    setDone(changed ? "Saved" : "Nothing has changed");
  }

  function discard() {
    setEdits({});
    setErrors({});
  }

  return (
    <Section title="Details" description="The short link stays the same, whatever you change here.">
      <SectionBody>
        <Form label="Edit link" errors={errors} onSubmit={save} className="flex flex-col gap-5">
          <TextField
            label="Destination"
            {...urlInput}
            required
            value={values.url}
            error={errors.url}
            onChange={(event) => edit({ url: event.target.value })}
          />
          <div className="grid gap-5 md:grid-cols-2">
            <TextField
              label="Title"
              dir="auto"
              autoComplete="off"
              placeholder="A name for this link"
              value={values.title}
              error={errors.title}
              onChange={(event) => edit({ title: event.target.value })}
            />
            <TagInput
              label="Tags"
              value={values.tags}
              error={errors.tags}
              onChange={(tags) => edit({ tags })}
            />
            <TextField
              name="expiresAt"
              label="Expires"
              {...dateTimeInput}
              hint={`${zoneHint} Empty means never.`}
              value={values.expiresAt}
              error={errors.expiresAt}
              onChange={(event) => edit({ expiresAt: event.target.value })}
            />
            <RedirectField
              value={values.redirectStatus}
              error={errors.redirectStatus}
              restricted={Boolean(values.startsAt || values.maxClicks || values.locked || link.rules.length)}
              onChange={(redirectStatus) => edit({ redirectStatus })}
            />
          </div>
          <div>
            <DisclosureButton
              label="Access"
              controls={accessId}
              open={accessOpen}
              filled={countAccess(values)}
              onChange={setAccessOpen}
            />
            <DisclosurePanel id={accessId} open={accessOpen}>
              <AccessFields values={values} errors={errors} onChange={edit} link={link} />
            </DisclosurePanel>
          </div>
          <SaveBar action="Save changes" busy={busy} done={done} onDiscard={touched ? discard : undefined} />
        </Form>
      </SectionBody>
    </Section>
  );
}
