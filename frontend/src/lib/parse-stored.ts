/**
 * Picks the fields of `stored` whose types match those in `template`. Arrays keep only their strings. Stored data
 * is checked because another app version may have written it.
 */
export function pickValidFields<Template extends object>(
  template: Template,
  stored: unknown,
): Partial<Template> {
  const kept: Record<string, unknown> = {};
  const found = new Map<string, unknown>(Object.entries(stored ?? {}));
  for (const [name, example] of Object.entries(template)) {
    const value = found.get(name);
    if (!Array.isArray(example)) {
      if (typeof value === typeof example) kept[name] = value;
    } else if (Array.isArray(value)) kept[name] = value.filter((item) => typeof item === "string");
  }
  return kept as Partial<Template>;
}

export function parseJson(json: string | null): unknown {
  try {
    return JSON.parse(json ?? "null");
  } catch {
    return null;
  }
}
