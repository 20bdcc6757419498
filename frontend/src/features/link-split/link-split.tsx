import { useRef } from "react";
import { flushSync } from "react-dom";
import { ListForm } from "@/components/list-form";
import { Section } from "@/components/section";
import { UnsavedText } from "@/components/unsaved-text";
import type { LinkDetails } from "@/lib/api/link-details";
import { useLinkEdits } from "@/lib/api/use-link-edits";
import { displayUrl } from "@/lib/format";
import { describeVariants } from "@/lib/variants";
import { useWorkspace } from "@/lib/workspace";
import { SplitResults } from "./split-results";
import {
  describeShare,
  errorPaths,
  maxVariants,
  type VariantDraft,
  validateWeights,
  variantsModel,
  withAnotherVariant,
} from "./variant-draft";
import { VariantRow } from "./variant-row";

const describe = ({ variants }: { variants: VariantDraft[] }) => describeVariants(JSON.stringify(variants));

export function LinkSplit({ link, userId }: { link: LinkDetails; userId: string }) {
  const { canEdit } = useWorkspace();
  const list = useRef<HTMLDivElement>(null);
  const edits = useLinkEdits({ form: "split", userId, link }, variantsModel);
  const { unsaved, errors, setErrors } = edits;
  const { variants } = edits.values;

  function change(index: number, changes: Partial<VariantDraft>) {
    edits.edit({ variants: variants.map((one, i) => (i === index ? { ...one, ...changes } : one)) });
  }

  /** Errors are keyed by a variant's index, so adding or removing one clears them. */
  function rearrange(next: VariantDraft[]) {
    flushSync(() => {
      edits.edit({ variants: next });
      setErrors({});
    });
  }

  function add() {
    rearrange(withAnotherVariant(variants, link.url));
    list.current?.lastElementChild?.querySelector("input")?.focus();
  }

  function save() {
    const weightErrors = validateWeights(variants);
    if (weightErrors) setErrors(weightErrors);
    else void edits.save(errorPaths(variants));
  }

  if (!canEdit) {
    return (
      <div className="flex flex-col gap-6">
        {unsaved && (
          <UnsavedText entries={[["Split", describe(edits.values) || "None"]]} onDiscard={edits.discard} />
        )}
        {link.variants.length === 0 && <Section title="Split" description="This link is not split." />}
        <SplitResults link={link} />
      </div>
    );
  }
  const withoutSplit = (
    <>
      Without a split, visitors go to <span className="font-medium text-ink">{displayUrl(link.url)}</span>
    </>
  );
  return (
    <div className="flex flex-col gap-6">
      <ListForm
        title="Split"
        description={
          "Divide visitors among up to ten destinations, by weight. A visitor gets the same one all day. " +
          "Rules come first."
        }
        edits={edits}
        describe={describe}
        rowsRef={list}
        addLabel={variants.length > 0 ? "Add a variant" : "Split this link"}
        canAdd={variants.length < maxVariants}
        onAdd={add}
        hint={variants.length > 0 ? "A weight of 0 pauses a variant." : withoutSplit}
        saveLabel="Save split"
        onSave={save}
      >
        {variants.map((variant, index) => (
          <VariantRow
            // biome-ignore lint/suspicious/noArrayIndexKey: a row has no state of its own.
            key={index}
            index={index}
            variant={variant}
            share={describeShare(variant, variants)}
            errors={errors}
            onChange={(changes) => change(index, changes)}
            onRemove={() => rearrange(variants.filter((_, i) => i !== index))}
          />
        ))}
      </ListForm>
      <SplitResults link={link} onEnded={edits.discard} />
    </div>
  );
}
