import type { UpdateResolver } from "@urql/exchange-graphcache";

/** Only the server knows where a new link sorts, so every cached list is invalidated. */
export const afterLinkCreate: UpdateResolver<{ linkCreate?: { created?: boolean } }> = (
  result,
  _args,
  cache,
) => {
  if (!result.linkCreate?.created) return;
  for (const field of cache.inspectFields("Query")) {
    if (field.fieldName === "links") cache.invalidate("Query", field.fieldKey);
  }
};
