import { Plus } from "lucide-react";
import type { ReactNode, Ref } from "react";
import type { useLinkEdits } from "@/lib/api/use-link-edits";
import { Button } from "./button";
import { EditConflict } from "./edit-conflict";
import { Form } from "./form";
import { SaveBar } from "./save-bar";
import { Section, SectionBody } from "./section";

type Props<Values extends object> = {
  title: string;
  description: string;
  /** Their one field is the list. */
  edits: ReturnType<typeof useLinkEdits<Values>>;
  /** Puts a version of the list into words, for a conflict. */
  describe: (values: Values) => string;
  /** The element whose children are the rows. */
  rowsRef: Ref<HTMLDivElement>;
  addLabel: string;
  canAdd: boolean;
  onAdd: () => void;
  /** Shown beside the button that adds a row. */
  hint: ReactNode;
  saveLabel: string;
  onSave: (form: HTMLFormElement) => void;
  children: ReactNode[];
};

/** The form for a list that is saved as a whole, such as a link's rules. */
export function ListForm<Values extends object>(props: Props<Values>) {
  const { title, description, edits, describe, rowsRef, children } = props;
  const { addLabel, canAdd, onAdd, hint, saveLabel, onSave } = props;
  const { errors, unsaved, busy, done } = edits;
  return (
    <Section title={title} description={description}>
      <SectionBody>
        <Form label={title} errors={errors} onSubmit={onSave} className="flex flex-col gap-4">
          {edits.conflicts.map((field) => (
            <EditConflict
              key={String(field)}
              label={title}
              saved={describe(edits.saved)}
              mine={describe(edits.values)}
              onChoose={(version) => edits.choose(field, version)}
            />
          ))}
          <div ref={rowsRef} className="flex flex-col gap-3 empty:hidden">
            {children}
          </div>
          <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
            <Button disabled={!canAdd} onClick={onAdd}>
              <Plus className="size-4" />
              {addLabel}
            </Button>
            <p className="wrap-anywhere line-clamp-2 min-w-0 text-ink-muted">{hint}</p>
          </div>
          {(children.length > 0 || unsaved || done) && (
            <SaveBar
              action={saveLabel}
              busy={busy}
              done={done}
              onDiscard={unsaved ? edits.discard : undefined}
            />
          )}
        </Form>
      </SectionBody>
    </Section>
  );
}
