// Unsaved edits to values that can also be changed elsewhere. Each edit remembers the value that it started from, so
// a change elsewhere is a conflict only if it is to the same field. Lists of strings are sets, and are merged.

import { parseJson } from "./parse-stored";

export type Edits<Values> = {
  /** The edited fields. */
  mine: Partial<Values>;
  /** The saved value of each edited field at the time of the edit. */
  base: Partial<Record<keyof Values, unknown>>;
};

export const noEdits = { mine: {}, base: {} };

export function editedFields<Values>({ mine }: Edits<Values>) {
  return Object.keys(mine) as (keyof Values)[];
}

function isSet(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** Compares two values of a form. The order of a list of texts does not count. */
export function equal(a: unknown, b: unknown): boolean {
  const canonical = (value: unknown) => JSON.stringify(isSet(value) ? [...value].sort() : value);
  return canonical(a) === canonical(b);
}

/** Applies my additions and removals to the saved set. Undefined if the values are not sets. */
function mergeSets(base: unknown, mine: unknown, saved: unknown): string[] | undefined {
  if (!isSet(base) || !isSet(mine) || !isSet(saved)) return undefined;
  const kept = mine.filter((item) => saved.includes(item) || !base.includes(item));
  const addedElsewhere = saved.filter((item) => !base.includes(item) && !mine.includes(item));
  return [...kept, ...addedElsewhere];
}

/** What the form shows, and the fields that were changed differently here and elsewhere. */
export function applyEdits<Values extends object>(saved: Values, edits: Edits<Values>) {
  const values = { ...saved, ...edits.mine };
  const conflicts: (keyof Values)[] = [];
  for (const field of editedFields(edits)) {
    const merged = mergeSets(edits.base[field], values[field], saved[field]);
    if (merged) Object.assign(values, { [field]: merged });
    else if (!equal(saved[field], edits.base[field]) && !equal(saved[field], values[field])) {
      conflicts.push(field);
    }
  }
  return { values, conflicts };
}

/** A field that is changed back to its saved value stops being an edit. Typing on does not settle a conflict. */
export function withChanges<Values extends object>(
  saved: Values,
  edits: Edits<Values>,
  changes: Partial<Values>,
): Edits<Values> {
  const { conflicts } = applyEdits(saved, edits);
  const fields = Object.keys(changes) as (keyof Values)[];
  const settled = fields.filter((field) => !conflicts.includes(field));
  const next = keepMine(saved, { ...edits, mine: { ...edits.mine, ...changes } }, settled);
  const unchanged = fields.filter((field) => equal(changes[field], saved[field]));
  return withoutFields(next, unchanged);
}

/** Makes the edits to these fields start from the saved values, so that saving replaces those. */
export function keepMine<Values>(saved: Values, edits: Edits<Values>, fields: (keyof Values)[]) {
  const base = { ...edits.base };
  for (const field of fields) base[field] = saved[field];
  return { mine: edits.mine, base };
}

export function withoutFields<Values>(edits: Edits<Values>, fields: (keyof Values)[]): Edits<Values> {
  const mine = { ...edits.mine };
  const base = { ...edits.base };
  for (const field of fields) {
    delete mine[field];
    delete base[field];
  }
  return { mine, base };
}

/** A password is left out, because browser storage must never hold one. */
export function stringifyEdits<Values>(edits: Edits<Values>): string | null {
  if (editedFields(edits).length === 0) return null;
  return JSON.stringify({ mine: { ...edits.mine, password: undefined }, base: edits.base });
}

/** `parse` keeps the usable fields of stored values, which another app version may have written. */
export function parseEdits<Values>(
  json: string | null,
  parse: (stored: unknown) => Partial<Values>,
): Edits<Values> {
  const stored: { mine?: unknown; base?: object } = Object(parseJson(json));
  return { mine: parse(stored.mine), base: { ...stored.base } };
}
