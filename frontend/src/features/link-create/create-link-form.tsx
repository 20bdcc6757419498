import { Collapsible } from "@base-ui/react/collapsible";
import { ChevronRight } from "lucide-react";
import { useRef, useState } from "react";
import { Badge } from "@/components/badge";
import { Button } from "@/components/button";
import { Form } from "@/components/form";
import { TextField } from "@/components/text-field";
import type { FormErrors } from "@/lib/api/errors";
import { CreateOutcome } from "./create-outcome";
import { countOptions, type DraftField, emptyDraft, optionFields, toInput } from "./draft";
import { LinkOptions } from "./link-options";
import { useCreateLink } from "./use-create-link";
import { useDraft } from "./use-draft";

type Errors = FormErrors<DraftField>;

export function CreateLinkForm({ userId, publicUrl }: { userId: string; publicUrl: string }) {
  const [draft, setDraft] = useDraft(userId);
  const optionCount = countOptions(draft);
  const [unfolded, setUnfolded] = useState(optionCount > 0);
  const [errors, setErrors] = useState<Errors>({});
  const { create, outcome, busy } = useCreateLink();
  const urlInput = useRef<HTMLInputElement>(null);

  // An error lasts as long as the text that it is about.
  const [judged, setJudged] = useState(draft);
  const bind = (name: DraftField) => ({
    name,
    value: draft[name],
    error: draft[name] === judged[name] ? errors[name] : undefined,
    onChange: ({ target }: { target: HTMLInputElement }) => setDraft({ ...draft, [name]: target.value }),
  });

  function report(failure: Errors = {}) {
    setErrors(failure);
    setJudged(draft);
    if (optionFields.some((field) => failure[field])) setUnfolded(true);
  }

  async function submit(form: HTMLFormElement) {
    const failure = findUnsendable(form) ?? (await create(toInput(draft)));
    report(failure);
    if (failure) return;
    // Whatever was typed while the request was under way stays.
    setDraft((current) => (current === draft ? emptyDraft : current));
  }

  async function createAnother() {
    if (!outcome) return;
    // The button is about to vanish, and the alias stays with the link that has it.
    urlInput.current?.focus();
    report(await create({ ...outcome.input, alias: undefined, reuse: false }));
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
          <TextField
            {...bind("url")}
            ref={urlInput}
            label="Long URL"
            hideLabel
            size="large"
            placeholder="Paste a long URL"
            inputMode="url"
            enterKeyHint="go"
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
            autoFocus
          />
          <Button type="submit" variant="primary" size="large" busy={busy}>
            Shorten
          </Button>
        </div>
        <Collapsible.Root open={unfolded} onOpenChange={setUnfolded}>
          <Collapsible.Trigger render={<Button variant="ghost" size="small" className="group -ms-1" />}>
            <ChevronRight className="size-4 group-data-panel-open:rotate-90 motion-safe:transition-transform" />
            Alias, title and expiry
            {!unfolded && optionCount > 0 && <Badge tone="accent">{optionCount} set</Badge>}
          </Collapsible.Trigger>
          {/* Kept mounted, as a half-typed date lives only in its element. */}
          <Collapsible.Panel keepMounted>
            <LinkOptions bind={bind} publicUrl={publicUrl} />
          </Collapsible.Panel>
        </Collapsible.Root>
      </Form>
      <div role="status" aria-label="Result">
        {outcome && <CreateOutcome outcome={outcome} busy={busy} onCreateAnother={createAnother} />}
      </div>
    </div>
  );
}

/** A half-typed date reads as empty, and would silently make a link that never expires. */
function findUnsendable(form: HTMLFormElement): Errors | undefined {
  const expiry = form.elements.namedItem("expiresAt");
  if (expiry instanceof HTMLInputElement && !expiry.validity.valid) {
    return { expiresAt: "Enter both a date and a time, or clear the field." };
  }
}
