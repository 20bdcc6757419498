/**
 * Copies text and returns whether that worked. If `source` resolves to undefined, the clipboard is unchanged. Call
 * it during the key press or click, with a promise if needed: Safari rejects a write that starts later.
 */
export async function copyText(source: string | Promise<string | undefined>): Promise<boolean> {
  const pending = Promise.resolve(source);
  try {
    await writeWhenKnown(pending);
    return true;
  } catch {
    const text = await pending;
    return text !== undefined && copyBySelection(text);
  }
}

function writeWhenKnown(pending: Promise<string | undefined>): Promise<void> {
  const blob = pending.then((text) => {
    if (text === undefined) throw new Error("nothing to copy");
    return new Blob([text], { type: "text/plain" });
  });
  // Where there is no Clipboard API, nobody else would handle the rejection.
  blob.catch(() => {});
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/** Deprecated, but the only way on plain HTTP. */
function copyBySelection(text: string): boolean {
  const focused = document.activeElement;
  const area = document.createElement("textarea");
  area.value = text;
  area.readOnly = true;
  area.className = "fixed top-0 opacity-0";
  // A modal dialog lets nothing outside it take the focus.
  (focused?.closest("[role=dialog]") ?? document.body).append(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}
