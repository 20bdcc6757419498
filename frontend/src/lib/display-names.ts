const regions = new Intl.DisplayNames("en", { type: "region" });
const languages = new Intl.DisplayNames("en", { type: "language" });

/** `Intl` throws on a malformed code, and these are shown while they are typed. */
function nameOf(names: Intl.DisplayNames, code: string): string {
  try {
    return names.of(code) ?? code;
  } catch {
    return code;
  }
}

export const countryName = (code: string) => nameOf(regions, code.toUpperCase());
export const languageName = (tag: string) => nameOf(languages, tag);
