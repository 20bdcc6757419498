import { useRef, useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { DoneNote } from "@/components/done-note";
import { Form } from "@/components/form";
import { focusSection, Section, SectionBody } from "@/components/section";
import { TagInput } from "@/components/tag-input";
import { TextField } from "@/components/text-field";
import { graphql } from "@/lib/api/graphql";
import { type LinkDetails, LinkDetailsFragment } from "@/lib/api/link-details";
import { useSubmit } from "@/lib/api/use-submit";
import { changes, editFields, savedValues, type Values } from "./edits";
import { RedirectField } from "./redirect-field";
import { useEdits } from "./use-edits";

const UpdateMutation = graphql(
  `mutation UpdateLink($id: ID!, $input: LinkUpdateInput!) {
    payload: linkUpdate(id: $id, input: $input) { link { ...LinkDetails } userErrors { field message } }
  }`,
  [LinkDetailsFragment],
);

const timeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");

export function EditLink({ link, userId }: { link: LinkDetails; userId: string }) {
  const client = useClient();
  const expiry = useRef<HTMLInputElement>(null);
  const { errors, setErrors, busy, submit } = useSubmit(editFields);
  // Only what was touched is held here, so the other fields follow the link.
  const [edits, setEdits] = useEdits(userId, link.id);
  const [done, setDone] = useState<string>();
  const saved = savedValues(link);
  const values = { ...saved, ...edits };
  const touched = Object.keys(edits).length > 0;

  function edit(change: Partial<Values>) {
    setEdits((earlier) => ({ ...earlier, ...change }));
    setDone(undefined);
  }

  async function save() {
    // A half-typed date reads as an empty one, which would clear the expiry.
    if (expiry.current?.validity.valid === false) {
      return setErrors({ expiresAt: "Enter a whole date and time, or clear the field." });
    }
    const input = changes(saved, values);
    const changed = Object.keys(input).length > 0;
    if (changed && !(await submit(client.mutation(UpdateMutation, { id: link.id, input })))) return;
    setErrors({});
    // Whatever was typed while the request ran stays.
    setEdits((latest) => (latest === edits ? {} : latest));
    setDone(changed ? "Saved" : "Nothing has changed");
  }

  function discard(button: Element) {
    focusSection(button);
    setEdits({});
    setErrors({});
  }

  return (
    <Section title="Details" description="The short link stays the same, whatever you change here.">
      <SectionBody>
        <Form label="Edit link" errors={errors} onSubmit={save} className="flex flex-col gap-5">
          <TextField
            label="Destination"
            inputMode="url"
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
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
              ref={expiry}
              label="Expires"
              type="datetime-local"
              max="9999-12-30T23:59"
              hint={`In your time zone, ${timeZone}. Empty means never.`}
              value={values.expiresAt}
              error={errors.expiresAt}
              onChange={(event) => edit({ expiresAt: event.target.value })}
            />
            <RedirectField
              value={values.redirectStatus}
              error={errors.redirectStatus}
              onChange={(redirectStatus) => edit({ redirectStatus })}
            />
          </div>
          <div className="flex flex-wrap items-center gap-3">
            <Button type="submit" variant="primary" busy={busy}>
              Save changes
            </Button>
            {touched && (
              <Button variant="ghost" onClick={(event) => discard(event.currentTarget)}>
                Discard
              </Button>
            )}
            <DoneNote>{done}</DoneNote>
          </div>
        </Form>
      </SectionBody>
    </Section>
  );
}
