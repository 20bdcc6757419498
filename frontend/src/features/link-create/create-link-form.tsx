import { SlidersHorizontal } from "lucide-react";
import { type ClipboardEvent, useId, useRef, useState } from "react";
import { useClient } from "urql";
import { Badge } from "@/components/badge";
import { Button } from "@/components/button";
import { DisclosurePanel } from "@/components/disclosure-panel";
import { Form } from "@/components/form";
import { lazyPart } from "@/components/lazy";
import { bind, type FormState } from "@/components/link-form/form-state";
import { urlHint } from "@/components/link-form/url-hint";
import { showToast, showUndoToast } from "@/components/toasts";
import { useEmitter } from "@/lib/event-emitter";
import {
  changeDraft,
  countFilled,
  type Draft,
  type DraftErrors,
  type DraftField,
  emptyDraft,
  errorFields,
  toCreateInput,
  validateDraft,
  withDefaults,
} from "@/lib/link-draft";
import { validateDateInputs } from "@/lib/time-fields";
import { formatUrlEntries, parseUrlEntries } from "@/lib/url-entries";
import { useWorkspace } from "@/lib/workspace";
import { BulkSummary, LineResults } from "./bulk-result";
import { CreateResult } from "./create-result";
import { loadDuplicate } from "./duplicate";
import { createFormEvents } from "./events";
import { mergeIncoming } from "./incoming";
import { UrlField } from "./url-field";
import { useCreateLink } from "./use-create-link";
import { useCreateMany } from "./use-create-many";
import { useDefaults } from "./use-defaults";
import { useDraft } from "./use-draft";

const LinkOptions = lazyPart(async () => (await import("./link-options")).LinkOptions);
const UnsavedDraft = lazyPart(async () => (await import("./unsaved-draft")).UnsavedDraft);

const optionFields = (Object.keys(emptyDraft) as DraftField[]).filter(
  (field) => !["url", "password", "sourceCode", "overrides"].includes(field),
);

export function CreateLinkForm({ userId, publicUrl }: { userId: string; publicUrl: string }) {
  const id = useId();
  const client = useClient();
  const [draft, setDraft] = useDraft(userId);
  const { canEdit } = useWorkspace();
  const { defaults, loadDefaults } = useDefaults();
  const [waiting, setWaiting] = useState(false);
  const optionCount = countFilled(draft, optionFields);
  const entries = parseUrlEntries(draft.url);
  const [open, setOpen] = useState(optionCount > 0 || draft.sourceCode !== "");
  // Counts whole new drafts. The options are mounted anew for each, so that the groups with values start open.
  const [draftNumber, setDraftNumber] = useState(0);
  const [refusal, setRefusal] = useState({ errors: {} as DraftErrors, draft });
  const single = useCreateLink();
  const many = useCreateMany();
  const busy = waiting || single.busy || many.busy;
  const urlInput = useRef<HTMLTextAreaElement>(null);
  const form: FormState = {
    draft: withDefaults(draft, defaults),
    errors: remainingErrors(refusal.errors, refusal.draft, draft),
    onChange: (changes) => setDraft((current) => changeDraft(current, changes)),
  };

  useEmitter(createFormEvents, ({ duplicate, ...incoming }) => {
    urlInput.current?.focus();
    if (duplicate) return void startDuplicate(duplicate);
    const changes = mergeIncoming(draft, incoming, Boolean(form.errors.url));
    form.onChange(changes);
    if (changes.title) setOpen(true);
    const replaced = changes.url !== undefined && entries.some(({ url }) => !changes.url?.includes(url));
    if (replaced && !form.errors.url)
      showUndoToast("The URL in your draft was replaced", () => setDraft(draft));
  });

  function replaceDraft(next: Draft) {
    setDraft(next);
    setDraftNumber((number) => number + 1);
    setOpen(next !== emptyDraft);
    showErrors();
    urlInput.current?.focus();
  }

  function startOver(next: Draft) {
    replaceDraft(next);
    if (draft.url || optionCount > 0) showUndoToast("Your draft was cleared", () => replaceDraft(draft));
  }

  async function startDuplicate(linkId: string) {
    const duplicate = await loadDuplicate(client, linkId);
    if (typeof duplicate === "string") return showToast("Could not duplicate the link", duplicate);
    single.reset();
    many.reset();
    startOver(duplicate);
  }

  /** A whole URL that is pasted after a refusal corrects the refused one, wherever the caret is. */
  function correctByPaste(event: ClipboardEvent<HTMLTextAreaElement>) {
    const url = event.clipboardData.getData("text/plain");
    if (!form.errors.url || !/^\s*(https?:\/\/\S|[\w-]+(\.[\w-]+)+\/)/i.test(url)) return;
    event.preventDefault();
    form.onChange(mergeIncoming(draft, { url }, true));
  }

  function showErrors(errors: DraftErrors = {}) {
    setRefusal({ errors, draft });
    if (errorFields.some((field) => field !== "url" && errors[field])) setOpen(true);
  }

  async function submit(element: HTMLFormElement) {
    if (busy) return;
    const validationErrors = validateDateInputs(element) ?? validateDraft(draft);
    if (validationErrors) return showErrors(validationErrors);

    setWaiting(true);
    const loaded = defaults ?? (await loadDefaults());
    setWaiting(false);
    if (typeof loaded === "string") return showErrors({ form: loaded });
    const complete = withDefaults(draft, loaded);

    let nextDraft = emptyDraft;
    if (entries.length > 1) {
      single.reset();
      showErrors();
      const failed = await many.create(complete);
      if (failed.length > 0) nextDraft = { ...draft, url: formatUrlEntries(failed) };
    } else {
      many.reset();
      const failure = await single.create(toCreateInput(complete));
      showErrors(failure);
      if (failure) return;
    }
    // Whatever was typed while the request was under way stays.
    setDraft((current) => (current === draft ? nextDraft : current));
    if (open && nextDraft === emptyDraft) {
      // Closing brings the result and the new row into view.
      setOpen(false);
      urlInput.current?.focus();
    }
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

  if (!canEdit) return <UnsavedDraft draft={draft} onDiscard={() => setDraft(emptyDraft)} />;
  return (
    <div className="card">
      <Form
        label="Shorten a link"
        errors={refusal.errors}
        onSubmit={submit}
        className="flex flex-col gap-2 p-2"
      >
        <div className="flex items-start gap-2">
          <UrlField
            {...bind(form, "url")}
            ref={urlInput}
            hint={urlHint(entries, form)}
            onPaste={correctByPaste}
          />
          <Button type="submit" variant="primary" size="large" busy={busy} className="max-sm:px-3">
            {entries.length > 1 ? "Shorten all" : "Shorten"}
          </Button>
          <Button
            variant="ghost"
            size="large"
            aria-expanded={open}
            aria-controls={id}
            className="px-3! aria-expanded:bg-sunken aria-expanded:text-ink"
            onClick={() => setOpen(!open)}
          >
            <SlidersHorizontal className="size-4" />
            <span className="max-sm:sr-only">Options</span>
            {!open && optionCount > 0 && <Badge tone="accent">{optionCount} set</Badge>}
          </Button>
        </div>
        <DisclosurePanel key={draftNumber} id={id} open={open}>
          <LinkOptions
            form={form}
            publicUrl={publicUrl}
            many={entries.length > 1}
            busy={busy}
            onClear={() => startOver(emptyDraft)}
          />
        </DisclosurePanel>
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

/** A field's error is shown only until the field is edited. An alias is judged together with its domain. */
function remainingErrors(errors: DraftErrors, refused: Draft, draft: Draft): DraftErrors {
  const edited = (field: DraftField) => draft[field] !== refused[field];
  const unedited = errorFields.filter((field) => !edited(field) && !(field === "alias" && edited("domain")));
  return Object.fromEntries(unedited.map((field) => [field, errors[field]]));
}
