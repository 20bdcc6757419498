import type { LinkDetails } from "@/lib/api/link-details";
import type { Draft, DraftErrors, DraftField } from "@/lib/link-draft";

/** What the link form's fields need to read and change the draft. */
export type FormState = {
  draft: Draft;
  errors: DraftErrors;
  onChange: (changes: Partial<Draft>) => void;
  /** Absent for a new link. */
  link?: LinkDetails;
};

type TextName = { [Name in DraftField]: Draft[Name] extends string ? Name : never }[DraftField];

/** The props of the input for one field. */
export function bind({ draft, errors, onChange }: FormState, name: TextName) {
  return {
    name,
    value: draft[name],
    error: errors[name],
    onChange: ({ target }: { target: { value: string } }) => onChange({ [name]: target.value }),
  };
}
