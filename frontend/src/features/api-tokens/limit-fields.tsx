import { useId, useState } from "react";
import { DisclosureButton } from "@/components/disclosure-button";
import { DisclosurePanel } from "@/components/disclosure-panel";
import { SelectField } from "@/components/select-field";
import { TextField } from "@/components/text-field";
import { useTagSuggestions } from "@/components/use-tag-suggestions";
import { useDomains } from "@/lib/api/use-domains";

/** The links that a token is limited to. An empty text is no limit. */
export type TokenLimits = { tag: string; domain: string };

type Props = {
  value: TokenLimits;
  errors: Partial<TokenLimits>;
  onChange: (limits: TokenLimits) => void;
};

export function LimitFields({ value, errors, onChange }: Props) {
  const id = useId();
  const [expanded, setExpanded] = useState(false);
  const open = expanded || Boolean(errors.tag ?? errors.domain);
  const suggestions = useTagSuggestions(value.tag, [], open);
  const hosts = useDomains()
    .filter(({ usable }) => usable)
    .map(({ host }) => host);
  // A chosen domain stays on offer even if it has been removed, so that the form never drops a limit by itself.
  if (value.domain && !hosts.includes(value.domain)) hosts.push(value.domain);
  return (
    <div>
      <DisclosureButton
        label="Limit it to some links"
        controls={id}
        open={open}
        filled={[value.tag.trim(), value.domain].filter(Boolean).length}
        onChange={setExpanded}
      />
      <DisclosurePanel id={id} open={open}>
        <div className="flex flex-col gap-4 pt-2">
          <TextField
            label="Only links with the tag"
            placeholder="Any tag, or none"
            autoComplete="off"
            autoCapitalize="none"
            dir="auto"
            list={`${id}-tags`}
            hint="It can be a new tag. Links that the token makes get it."
            value={value.tag}
            error={errors.tag}
            onChange={(event) => onChange({ ...value, tag: event.target.value })}
          />
          <datalist id={`${id}-tags`}>
            {suggestions.map(({ name }) => (
              <option key={name} value={name} />
            ))}
          </datalist>
          {hosts.length > 1 && (
            <SelectField
              label="Only links on the domain"
              options={[
                { value: "", label: "Any domain" },
                ...hosts.map((host) => ({ value: host, label: host })),
              ]}
              value={value.domain}
              error={errors.domain}
              onChange={(domain) => onChange({ ...value, domain })}
            />
          )}
        </div>
      </DisclosurePanel>
    </div>
  );
}
