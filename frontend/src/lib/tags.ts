/** Tags are compared case-insensitively. */
export function hasTag(tags: readonly string[], name: string): boolean {
  return tags.some((tag) => tag.toLowerCase() === name.toLowerCase());
}

/** Adds the names, skipping blanks and duplicates. */
export function withTags(tags: readonly string[], names: readonly string[]): string[] {
  const all = [...tags];
  for (const name of names.map((each) => each.trim())) {
    if (name && !hasTag(all, name)) all.push(name);
  }
  return all;
}
