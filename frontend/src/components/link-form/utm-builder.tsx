import { TextField } from "@/components/text-field";
import { countFilled, urlLines } from "./draft";
import { bind, type Fields } from "./fields";
import { type UtmField, utmFields, withUtm } from "./utm";

const wording: Record<UtmField, { label: string; placeholder: string }> = {
  utm_source: { label: "Source", placeholder: "newsletter" },
  utm_medium: { label: "Medium", placeholder: "email" },
  utm_campaign: { label: "Campaign", placeholder: "spring-sale" },
  utm_term: { label: "Term", placeholder: "running shoes" },
  utm_content: { label: "Content", placeholder: "top-banner" },
};

export function UtmBuilder({ fields }: { fields: Fields }) {
  const [url] = urlLines(fields.draft.url);
  return (
    <fieldset
      aria-label="UTM parameters"
      className="grid min-w-0 grid-cols-2 gap-3 border-t pt-4 pb-2 md:grid-cols-5"
    >
      {utmFields.map((name) => (
        <TextField key={name} {...bind(fields, name)} {...wording[name]} autoCapitalize="none" />
      ))}
      <p className="wrap-anywhere col-span-full line-clamp-3 text-caption text-ink-subtle">
        {url && countFilled(fields.draft, utmFields) > 0 ? (
          <>
            Visitors go to <bdi className="text-ink">{withUtm(url, fields.draft)}</bdi>
          </>
        ) : (
          "Added to web addresses, for the destination’s own analytics."
        )}
      </p>
    </fieldset>
  );
}
