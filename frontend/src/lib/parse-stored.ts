/** The fields of `stored` that have the same type as in `model`, whose lists hold text. Another version may have written it. */
export function usableFields<Model extends object>(model: Model, stored: unknown): Partial<Model> {
  const kept: Record<string, unknown> = {};
  const found = new Map<string, unknown>(Object.entries(stored ?? {}));
  for (const [name, example] of Object.entries(model)) {
    const value = found.get(name);
    if (!Array.isArray(example)) {
      if (typeof value === typeof example) kept[name] = value;
    } else if (Array.isArray(value)) kept[name] = value.filter((item) => typeof item === "string");
  }
  return kept as Partial<Model>;
}

export function parseJson(json: string | null): unknown {
  try {
    return JSON.parse(json ?? "null");
  } catch {
    return null;
  }
}
