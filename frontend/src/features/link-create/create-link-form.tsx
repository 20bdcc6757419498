import { lazy, Suspense, useId, useRef, useState } from "react";
import { Button } from "@/components/button";
import { DisclosureButton } from "@/components/disclosure-button";
import { DisclosurePanel } from "@/components/disclosure-panel";
import { Form } from "@/components/form";
import { accessFields, countAccess, validateAccess } from "@/lib/access-settings";
import type { FormErrors } from "@/lib/api/errors";
import { useEmitter } from "@/lib/event-emitter";
import { formatCount } from "@/lib/format";
import { validateDateInputs } from "@/lib/time-fields";
import { BulkSummary, LineResults } from "./bulk-result";
import { CreateResult } from "./create-result";
import { countFilled, type DraftField, emptyDraft, optionFields, toInput, urlLines } from "./draft";
import { createFormEvents } from "./events";
import { bind, type Fields } from "./fields";
import { LinkOptions } from "./link-options";
import { UrlField } from "./url-field";
import { useCreateLink } from "./use-create-link";
import { useCreateMany } from "./use-create-many";
import { useDraft } from "./use-draft";
import { utmFields } from "./utm";
import { UtmBuilder } from "./utm-builder";

const AccessFields = lazy(async () => ({
  default: (await import("@/components/access-fields")).AccessFields,
}));

type Errors = FormErrors<DraftField>;

export function CreateLinkForm({ userId, publicUrl }: { userId: string; publicUrl: string }) {
  const id = useId();
  const [draft, setDraft] = useDraft(userId);
  const optionCount = countFilled(draft, optionFields);
  const utmCount = countFilled(draft, utmFields);
  const lineCount = urlLines(draft.url).length;
  const [optionsOpen, setOptionsOpen] = useState(optionCount > 0);
  const [utmOpen, setUtmOpen] = useState(utmCount > 0);
  const [accessOpen, setAccessOpen] = useState(countAccess(draft) > 0);
  const [errors, setErrors] = useState<Errors>({});
  const single = useCreateLink();
  const many = useCreateMany();
  const busy = single.busy || many.busy;
  const urlInput = useRef<HTMLTextAreaElement>(null);

  // A field's error is shown only until the field is edited.
  const [validatedDraft, setValidatedDraft] = useState(draft);
  const fields: Fields = {
    draft,
    set: (changes) => setDraft((current) => ({ ...current, ...changes })),
    errorOf: (name) =>
      draft[name] === validatedDraft[name] && (name !== "alias" || draft.domain === validatedDraft.domain)
        ? errors[name]
        : undefined,
  };

  useEmitter(createFormEvents, ({ url, title }) => {
    // Keep the text that is already in the field, and add the URL as a new line.
    if (url) fields.set({ url: [...new Set(urlLines(draft.url)).add(url.trim())].join("\n") });
    if (title) {
      fields.set({ title });
      setOptionsOpen(true);
    }
    urlInput.current?.focus();
  });

  function showErrors(failure: Errors = {}) {
    setErrors(failure);
    setValidatedDraft(draft);
    if (optionFields.some((field) => failure[field])) setOptionsOpen(true);
    if (accessFields.some((field) => failure[field])) setAccessOpen(true);
  }

  async function submit(form: HTMLFormElement) {
    if (busy) return;
    const validationErrors = validateDateInputs(form) ?? validateAccess(draft);
    if (validationErrors) return showErrors(validationErrors);

    let nextDraft = emptyDraft;
    if (lineCount > 1) {
      single.reset();
      showErrors();
      const failed = await many.create(draft);
      if (failed.length > 0) nextDraft = { ...draft, url: failed.join("\n") };
    } else {
      many.reset();
      const failure = await single.create(toInput(draft));
      showErrors(failure);
      if (failure) return;
    }
    // Whatever was typed while the request was under way stays.
    setDraft((current) => (current === draft ? nextDraft : current));
  }

  async function createAnother() {
    if (!single.outcome) return;
    // Move the focus, because the button unmounts. The alias is omitted, because the existing link has it.
    urlInput.current?.focus();
    showErrors(await single.create({ ...single.outcome.input, alias: undefined, reuse: false }));
  }

  function dismissMany() {
    urlInput.current?.focus();
    many.reset();
  }

  return (
    <div className="card">
      <Form
        label="Shorten a link"
        errors={errors}
        onSubmit={submit}
        className="flex flex-col gap-2 p-3 pb-2 sm:p-4 sm:pb-2"
      >
        <div className="flex items-start gap-2">
          <UrlField
            {...bind(fields, "url")}
            ref={urlInput}
            error={fields.errorOf("url")}
            hint={lineCount > 1 ? `${formatCount(lineCount)} lines, a link for each.` : undefined}
          />
          <Button type="submit" variant="primary" size="large" busy={busy} className="max-sm:px-3.5">
            {lineCount > 1 ? "Shorten all" : "Shorten"}
          </Button>
        </div>
        <div className="flex flex-wrap gap-x-1">
          <DisclosureButton
            label="Options"
            controls={`${id}-options`}
            open={optionsOpen}
            filled={optionCount}
            onChange={setOptionsOpen}
          />
          <DisclosureButton
            label="Access"
            controls={`${id}-access`}
            open={accessOpen}
            filled={countAccess(draft)}
            onChange={setAccessOpen}
          />
          <DisclosureButton
            label="UTM builder"
            controls={`${id}-utm`}
            open={utmOpen}
            filled={utmCount}
            onChange={setUtmOpen}
          />
        </div>
        {/* Kept mounted, because only the DOM holds a partly typed date. */}
        <div id={`${id}-options`} hidden={!optionsOpen}>
          <LinkOptions fields={fields} many={lineCount > 1} publicUrl={publicUrl} />
        </div>
        <DisclosurePanel id={`${id}-access`} open={accessOpen}>
          <Suspense>
            <AccessFields
              values={draft}
              errors={Object.fromEntries(accessFields.map((name) => [name, fields.errorOf(name)]))}
              onChange={fields.set}
            />
          </Suspense>
        </DisclosurePanel>
        <div id={`${id}-utm`} hidden={!utmOpen}>
          <UtmBuilder fields={fields} />
        </div>
      </Form>
      <div role="status" aria-label="Result">
        {single.outcome && (
          <CreateResult outcome={single.outcome} busy={busy} onCreateAnother={createAnother} />
        )}
        {many.outcome && <BulkSummary outcome={many.outcome} onDismiss={dismissMany} />}
      </div>
      {many.outcome && <LineResults results={many.outcome.results} />}
    </div>
  );
}
