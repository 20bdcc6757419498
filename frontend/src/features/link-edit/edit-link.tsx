import { useId, useState } from "react";
import { useClient } from "urql";
import { AccessFields } from "@/components/access-fields";
import { FoldButton } from "@/components/disclosure-button";
import { FoldPanel } from "@/components/disclosure-panel";
import { Form } from "@/components/form";
import { SaveBar } from "@/components/save-bar";
import { Section, SectionBody } from "@/components/section";
import { TagInput } from "@/components/tag-input";
import { TextField } from "@/components/text-field";
import { urlInput } from "@/components/url-input";
import { accessFields, countAccess, findAccessMistake } from "@/lib/access-settings";
import { type LinkDetails, UpdateLinkMutation } from "@/lib/api/link-details";
import { useSubmit } from "@/lib/api/use-submit";
import { dateTimeInput, findHalfTyped, zoneHint } from "@/lib/time-fields";
import { changes, editFields, savedValues, type Values } from "./edits";
import { RedirectField } from "./redirect-field";
import { useEdits } from "./use-edits";

export function EditLink({ link, userId }: { link: LinkDetails; userId: string }) {
  const client = useClient();
  const accessId = useId();
  const { errors, setErrors, busy, submit } = useSubmit(editFields);
  // Only what was touched is held here, so the other fields follow the link.
  const [edits, setEdits] = useEdits(userId, link.id);
  const [done, setDone] = useState<string>();
  const saved = savedValues(link);
  const values = { ...saved, ...edits };
  const touched = Object.keys(edits).length > 0;
  const [accessOpen, setAccessOpen] = useState(countAccess(values) > 0);
  // A field at fault must be in sight when the form moves the focus to it.
  const [judged, setJudged] = useState(errors);
  if (judged !== errors) {
    setJudged(errors);
    if (accessFields.some((field) => errors[field])) setAccessOpen(true);
  }

  function edit(change: Partial<Values>) {
    setEdits((earlier) => ({ ...earlier, ...change }));
    setDone(undefined);
  }

  async function save(form: HTMLFormElement) {
    const mistake = findHalfTyped(form) ?? findAccessMistake(values, link.hasPassword);
    if (mistake) return setErrors(mistake);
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
              placeholder="A name to know it by"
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
              guarded={Boolean(values.startsAt || values.maxClicks || values.locked || link.rules.length)}
              onChange={(redirectStatus) => edit({ redirectStatus })}
            />
          </div>
          <div>
            <FoldButton
              label="Access"
              controls={accessId}
              open={accessOpen}
              filled={countAccess(values)}
              onChange={setAccessOpen}
            />
            <FoldPanel id={accessId} open={accessOpen}>
              <AccessFields values={values} errors={errors} onChange={edit} link={link} />
            </FoldPanel>
          </div>
          <SaveBar action="Save changes" busy={busy} done={done} onDiscard={touched ? discard : undefined} />
        </Form>
      </SectionBody>
    </Section>
  );
}
