import type { Draft, DraftField, DraftText } from "./draft";

/** What the form's fields need to read and change the draft. */
export type Fields = {
  draft: Draft;
  set: (changes: Partial<Draft>) => void;
  errorOf: (field: DraftField) => string | undefined;
};

export function bind({ draft, set }: Fields, name: DraftText) {
  return {
    name,
    value: draft[name],
    onChange: ({ target }: { target: { value: string } }) => set({ [name]: target.value }),
  };
}
