import type { Draft, DraftField, DraftText } from "./draft";

/** The draft as its fields see it. */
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
