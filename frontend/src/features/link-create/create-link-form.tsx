import { lazy, Suspense, useId, useRef, useState } from "react";
import { Button } from "@/components/button";
import { FoldButton } from "@/components/disclosure-button";
import { FoldPanel } from "@/components/disclosure-panel";
import { Form } from "@/components/form";
import { accessFields, countAccess, findAccessMistake } from "@/lib/access-settings";
import type { FormErrors } from "@/lib/api/errors";
import { formatCount } from "@/lib/format";
import { useMailbox } from "@/lib/event-emitter";
import { findHalfTyped } from "@/lib/time-fields";
import { CreateOutcome } from "./create-result";
import { countFilled, type DraftField, emptyDraft, optionFields, toInput, urlLines } from "./draft";
import { bind, type Fields } from "./fields";
import { LinkOptions } from "./link-options";
import { LineResults, ManySummary } from "./bulk-result";
import { createRequests } from "./events";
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
  const one = useCreateLink();
  const many = useCreateMany();
  const busy = one.busy || many.busy;
  const urlInput = useRef<HTMLTextAreaElement>(null);

  // An error lasts as long as the text that it is about.
  const [judged, setJudged] = useState(draft);
  const fields: Fields = {
    draft,
    set: (changes) => setDraft((current) => ({ ...current, ...changes })),
    errorOf: (name) =>
      draft[name] === judged[name] && (name !== "alias" || draft.domain === judged.domain)
        ? errors[name]
        : undefined,
  };

  useMailbox(createRequests, ({ url, title }) => {
    // What was typed before stays, as a line of its own.
    if (url) fields.set({ url: [...new Set(urlLines(draft.url)).add(url.trim())].join("\n") });
    if (title) {
      fields.set({ title });
      setOptionsOpen(true);
    }
    urlInput.current?.focus();
  });

  function report(failure: Errors = {}) {
    setErrors(failure);
    setJudged(draft);
    if (optionFields.some((field) => failure[field])) setOptionsOpen(true);
    if (accessFields.some((field) => failure[field])) setAccessOpen(true);
  }

  async function submit(form: HTMLFormElement) {
    if (busy) return;
    const unsendable = findHalfTyped(form) ?? findAccessMistake(draft);
    if (unsendable) return report(unsendable);

    let rest = emptyDraft;
    if (lineCount > 1) {
      one.forget();
      report();
      const failed = await many.create(draft);
      if (failed.length > 0) rest = { ...draft, url: failed.join("\n") };
    } else {
      many.forget();
      const failure = await one.create(toInput(draft));
      report(failure);
      if (failure) return;
    }
    // Whatever was typed while the request was under way stays.
    setDraft((current) => (current === draft ? rest : current));
  }

  async function createAnother() {
    if (!one.outcome) return;
    // The button is about to vanish, and the alias stays with the link that has it.
    urlInput.current?.focus();
    report(await one.create({ ...one.outcome.input, alias: undefined, reuse: false }));
  }

  function dismissMany() {
    urlInput.current?.focus();
    many.forget();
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
          <FoldButton
            label="Options"
            controls={`${id}-options`}
            open={optionsOpen}
            filled={optionCount}
            onChange={setOptionsOpen}
          />
          <FoldButton
            label="Access"
            controls={`${id}-access`}
            open={accessOpen}
            filled={countAccess(draft)}
            onChange={setAccessOpen}
          />
          <FoldButton
            label="UTM builder"
            controls={`${id}-utm`}
            open={utmOpen}
            filled={utmCount}
            onChange={setUtmOpen}
          />
        </div>
        {/* Kept mounted, as a half-typed date lives only in its element. */}
        <div id={`${id}-options`} hidden={!optionsOpen}>
          <LinkOptions fields={fields} many={lineCount > 1} publicUrl={publicUrl} />
        </div>
        <FoldPanel id={`${id}-access`} open={accessOpen}>
          <Suspense>
            <AccessFields
              values={draft}
              errors={Object.fromEntries(accessFields.map((name) => [name, fields.errorOf(name)]))}
              onChange={fields.set}
            />
          </Suspense>
        </FoldPanel>
        <div id={`${id}-utm`} hidden={!utmOpen}>
          <UtmBuilder fields={fields} />
        </div>
      </Form>
      <div role="status" aria-label="Result">
        {one.outcome && <CreateOutcome outcome={one.outcome} busy={busy} onCreateAnother={createAnother} />}
        {many.outcome && <ManySummary outcome={many.outcome} onDismiss={dismissMany} />}
      </div>
      {many.outcome && <LineResults results={many.outcome.results} />}
    </div>
  );
}
