import { Trash2 } from "lucide-react";
import { IconButton } from "@/components/button";
import { urlInput } from "@/components/input-props";
import { focusSection } from "@/components/section";
import { TextField } from "@/components/text-field";
import type { VariantDraft } from "./variant-draft";

type Props = {
  index: number;
  variant: VariantDraft;
  /** Its part of the visitors, in words. */
  share: string;
  /** The whole form's, by field path. */
  errors: Partial<Record<string, string>>;
  onChange: (changes: Partial<VariantDraft>) => void;
  onRemove: () => void;
};

export function VariantRow({ index, variant, share, errors, onChange, onRemove }: Props) {
  return (
    <fieldset
      aria-label={`Variant ${index + 1}`}
      className="flex min-w-0 flex-wrap items-start gap-3 rounded-card border bg-canvas p-3"
    >
      <div className="flex min-w-0 grow basis-full sm:basis-0">
        <TextField
          {...urlInput}
          label={`Destination ${index + 1}`}
          placeholder="https://example.com/another-page"
          value={variant.url}
          error={errors[`variants.${index}.url`]}
          onChange={(event) => onChange({ url: event.target.value })}
        />
      </div>
      <div className="flex w-36 max-sm:grow">
        <TextField
          label="Weight"
          inputMode="numeric"
          autoComplete="off"
          value={variant.weight}
          hint={share}
          error={errors[`variants.${index}.weight`]}
          onChange={(event) => onChange({ weight: event.target.value })}
        />
      </div>
      <div className="mt-7 flex">
        <IconButton
          icon={Trash2}
          label={`Remove variant ${index + 1}`}
          onClick={(event) => {
            focusSection(event.currentTarget);
            onRemove();
          }}
        />
      </div>
    </fieldset>
  );
}
