import { Checkbox } from "@/components/checkbox";
import { Notice } from "@/components/notice";
import { SelectField } from "@/components/select-field";
import type { FormState } from "./form-state";

const statuses = [
  { value: 302, label: "302 Temporary (recommended)" },
  { value: 307, label: "307 Temporary, same method" },
  { value: 301, label: "301 Permanent" },
  { value: 308, label: "308 Permanent, same method" },
];

export function RedirectFields({ form: { draft, errors, onChange, link } }: { form: FormState }) {
  const permanent = draft.redirectStatus === 301 || draft.redirectStatus === 308;
  const hasRules = link?.rules.length || draft.sourceRules;
  const split = link?.variants.length || draft.sourceVariants;
  const restricted = Boolean(
    draft.startsAt || draft.maxClicks || draft.locked || hasRules || split || draft.fallbackWhenBroken,
  );
  return (
    <div className="flex flex-col gap-4">
      <div>
        <SelectField
          label="Redirect"
          options={statuses}
          value={draft.redirectStatus}
          error={errors.redirectStatus}
          hint={permanent ? undefined : "Every visit is counted, and edits apply at once."}
          onChange={(redirectStatus) => onChange({ redirectStatus })}
        />
        <div aria-live="polite" className="*:mt-2">
          {permanent && restricted && (
            <Notice>
              While this link has a start, a cap, a password, rules or a split, or uses its fallback when
              broken, visitors get a temporary redirect. Their browsers would remember a permanent one and
              skip the checks.
            </Notice>
          )}
          {permanent && !restricted && (
            <Notice tone="warning">
              Browsers remember a permanent redirect for up to an hour. Their visits in that time are not
              counted, and do not follow an edit or the link being switched off.
            </Notice>
          )}
        </div>
      </div>
      <Checkbox
        label="Forward the visitor’s query"
        note="A query such as ?ref=mail is passed on to the destination."
        checked={draft.forwardQuery}
        onChange={(forwardQuery) => onChange({ forwardQuery })}
      />
      <Checkbox
        label="Never fetch this page"
        note="Linnet reads no title from it and does not check it. Use this for an address that works once."
        checked={draft.neverFetch}
        onChange={(neverFetch) => onChange({ neverFetch })}
      />
    </div>
  );
}
