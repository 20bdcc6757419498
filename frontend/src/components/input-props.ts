/** Props for a text field that takes no sentences, such as a code or a UTM value. */
export const literalInput = { autoComplete: "off", autoCapitalize: "none", spellCheck: false } as const;

/** Props for a text field that takes a URL. `type="url"` would reject `example.com`. */
export const urlInput = { ...literalInput, inputMode: "url" } as const;
