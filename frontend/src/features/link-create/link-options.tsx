import { AliasField } from "@/components/alias-field";
import { SelectField } from "@/components/select-field";
import { TagInput } from "@/components/tag-input";
import { TextField } from "@/components/text-field";
import { useDomains } from "@/lib/api/use-domains";
import { dateTimeInput, zoneHint } from "@/lib/time-fields";
import { bind, type Fields } from "./fields";

type Props = { fields: Fields; many: boolean; publicUrl: string };

export function LinkOptions({ fields, many, publicUrl }: Props) {
  const { draft, set, errorOf } = fields;
  // Keep the draft's domain as an option even if it was retired, so that its error has a field to appear in.
  const domains = useDomains().filter(({ host, retired }) => !retired || host === draft.domain);
  const options = domains.map((domain) => ({ value: domain.default ? "" : domain.host, label: domain.host }));
  if (draft.domain && !options.some(({ value }) => value === draft.domain)) {
    options.push({ value: draft.domain, label: draft.domain });
  }
  return (
    <div className="grid gap-4 py-2 sm:grid-cols-2">
      {options.length > 1 && (
        <SelectField
          label="Domain"
          value={draft.domain}
          options={options}
          onChange={(domain) => set({ domain })}
          error={errorOf("domain")}
          hint="A link stays on its domain for good."
        />
      )}
      {!many && (
        <>
          <AliasField
            value={draft.alias}
            onChange={(alias) => set({ alias })}
            error={errorOf("alias")}
            domain={draft.domain || undefined}
            publicUrl={domains.find(({ host }) => host === draft.domain)?.url ?? publicUrl}
            hint="Leave it empty for a generated code."
          />
          <TextField
            {...bind(fields, "title")}
            error={errorOf("title")}
            label="Title"
            dir="auto"
            autoComplete="off"
            hint="Helps you find the link later."
          />
        </>
      )}
      <TagInput
        label="Tags"
        value={draft.tags}
        onChange={(tags) => set({ tags })}
        error={errorOf("tags")}
        hint="Enter or a comma ends a tag."
      />
      <TextField
        {...bind(fields, "expiresAt")}
        error={errorOf("expiresAt")}
        label="Expires"
        {...dateTimeInput}
        hint={zoneHint}
      />
    </div>
  );
}
