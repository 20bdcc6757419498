import { useState } from "react";
import { TextField } from "@/components/text-field";
import { type Draft, singleEntry } from "@/lib/link-draft";
import { formatUrlEntries, parseUrlEntries } from "@/lib/url-entries";
import { isWebUrl, readUtm, type UtmField, utmFields, writeUtm } from "@/lib/utm";
import type { FormState } from "./form-state";

const wording: Record<UtmField, { label: string; placeholder: string }> = {
  utm_source: { label: "Source", placeholder: "newsletter" },
  utm_medium: { label: "Medium", placeholder: "email" },
  utm_campaign: { label: "Campaign", placeholder: "spring-sale" },
  utm_term: { label: "Term", placeholder: "running shoes" },
  utm_content: { label: "Content", placeholder: "top-banner" },
};

/** The URL whose parameters the builder shows. Several URLs each keep their own. */
function onlyEntry(draft: Draft) {
  const [entry, another] = parseUrlEntries(draft.url);
  return another ? undefined : entry;
}

function utmValue(draft: Draft, field: UtmField): string {
  return draft[field] || readUtm(onlyEntry(draft)?.url ?? "", field);
}

export function countUtm(draft: Draft): number {
  return utmFields.filter((field) => utmValue(draft, field)).length;
}

export function UtmBuilder({ form: { draft, onChange, link } }: { form: FormState }) {
  // Values are trimmed, so this holds the space that was typed after a word until the next one follows.
  const [typed, setTyped] = useState<Partial<Record<UtmField, string>>>({});
  const entry = link ? singleEntry(draft.url) : onlyEntry(draft);
  const disabled = entry !== undefined && !isWebUrl(entry.url);

  function change(field: UtmField, text: string) {
    setTyped({ [field]: text });
    const value = text.trim();
    // A new link's values stay out of its URL, so that they outlast pasting another one.
    if (!link) onChange({ [field]: value });
    if (entry && (link || !value)) {
      onChange({ url: formatUrlEntries([{ ...entry, url: writeUtm(entry.url, field, value) }]) });
    }
  }

  return (
    <fieldset
      aria-label="UTM parameters"
      disabled={disabled}
      className="grid min-w-0 grid-cols-2 gap-3 sm:grid-cols-3"
    >
      {utmFields.map((field) => {
        const value = utmValue(draft, field);
        return (
          <TextField
            key={field}
            {...wording[field]}
            name={field}
            autoCapitalize="none"
            value={typed[field]?.trim() === value ? typed[field] : value}
            onChange={(event) => change(field, event.target.value)}
          />
        );
      })}
      <p className="col-span-full text-caption text-ink-subtle">
        {disabled
          ? "Only web addresses take UTM parameters."
          : "They are part of the destination, for that site’s own analytics."}
      </p>
    </fieldset>
  );
}
