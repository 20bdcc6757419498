/** For a text field that takes an address. `type="url"` would call `example.com` invalid. */
export const urlInput = {
  inputMode: "url",
  autoComplete: "off",
  autoCapitalize: "none",
  spellCheck: false,
} as const;
