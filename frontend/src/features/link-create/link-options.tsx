import { AliasField } from "@/components/alias-field";
import { TagInput } from "@/components/tag-input";
import { TextField } from "@/components/text-field";
import { bind, type Fields } from "./fields";

type Props = { fields: Fields; many: boolean; publicUrl: string };

const timeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");

export function LinkOptions({ fields, many, publicUrl }: Props) {
  const { draft, set, errorOf } = fields;
  return (
    <div className="grid gap-4 py-2 sm:grid-cols-2">
      {!many && (
        <>
          <AliasField
            value={draft.alias}
            onChange={(alias) => set({ alias })}
            error={errorOf("alias")}
            publicUrl={publicUrl}
            hint="Leave it empty for a generated code."
          />
          <TextField
            {...bind(fields, "title")}
            error={errorOf("title")}
            label="Title"
            dir="auto"
            autoComplete="off"
            hint="A name to know it by."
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
        type="datetime-local"
        // Without a limit the year takes six digits, which RFC 3339 cannot hold.
        max="9999-12-30T23:59"
        hint={`In your time zone, ${timeZone}.`}
      />
    </div>
  );
}
