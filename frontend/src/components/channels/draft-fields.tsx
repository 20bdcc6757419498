import { literalInput } from "@/components/input-props";
import { TextField } from "@/components/text-field";
import { type ChannelDraft, type UtmKey, utmLabels } from "@/lib/channels";

type Props = {
  draft: ChannelDraft;
  withCode: boolean;
  utmKeys: readonly UtmKey[];
  /** Takes a field as the API names it, such as `utm.source`. */
  errorOf: (field: string) => string | undefined;
  onChange: (draft: ChannelDraft) => void;
};

/** The code and values of one of the channels that are being added. */
export function DraftFields({ draft, withCode, utmKeys, errorOf, onChange }: Props) {
  return (
    <fieldset className="min-w-0">
      <legend className="wrap-anywhere mb-1 font-semibold">
        <bdi>{draft.name}</bdi>
      </legend>
      <div className="grid grid-cols-2 gap-2 sm:flex [&_label]:text-caption [&_label]:text-ink-muted">
        {withCode && (
          <TextField
            {...literalInput}
            label="Code"
            placeholder="Generated"
            value={draft.code}
            error={errorOf("code")}
            onChange={(event) => onChange({ ...draft, code: event.target.value })}
          />
        )}
        {utmKeys.map((key) => (
          <TextField
            {...literalInput}
            key={key}
            label={utmLabels[key]}
            value={draft.utm[key]}
            error={errorOf(`utm.${key}`)}
            onChange={(event) => onChange({ ...draft, utm: { ...draft.utm, [key]: event.target.value } })}
          />
        ))}
      </div>
    </fieldset>
  );
}
