/** Props for a text field that takes a URL. `type="url"` would reject `example.com`. */
export const urlInput = {
  inputMode: "url",
  autoComplete: "off",
  autoCapitalize: "none",
  spellCheck: false,
} as const;
