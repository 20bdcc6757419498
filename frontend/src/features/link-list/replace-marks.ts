export type Texts = { find: string; replace: string };

/** Parts with an even index are kept, and the others are replaced. */
type Parts = { before: string[]; after: string[] };

/** Splits a destination and its replacement, so that what differs can be marked. */
export function splitChange(before: string, after: string, { find, replace }: Texts): Parts {
  const pattern = `(${find.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")})`;
  // A host matches in any letter case.
  for (const flags of ["", "i"]) {
    const found = before.split(new RegExp(pattern, flags));
    const replaced = found.map((part, index) => (index % 2 === 1 ? replace : part));
    if (replaced.join("") === after) return { before: found, after: replaced };
  }
  // The server has normalised the result, or matched another spelling. Show it whole, as it will be stored.
  return { before: ["", before], after: ["", after] };
}
