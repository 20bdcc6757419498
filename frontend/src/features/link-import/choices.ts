import type { Choice } from "./events";

/** The choice that a mapping follows. Columns on which all choices agree may have been changed by hand. */
export function findChoice(choices: Choice[], mapping: string[] | undefined): Choice | undefined {
  if (!mapping) return undefined;
  const agree = (a: string[], b: string[], column: number) => (a[column] ?? "") === (b[column] ?? "");
  const width = Math.max(...choices.map(({ columns }) => columns.length));
  const disputed = Array.from({ length: width }, (_, column) => column).filter((column) =>
    choices.some((a) => choices.some((b) => !agree(a.columns, b.columns, column))),
  );
  return choices.find(({ columns }) => disputed.every((column) => agree(columns, mapping, column)));
}
