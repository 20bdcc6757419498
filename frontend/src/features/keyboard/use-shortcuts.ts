import { useEffect, useEffectEvent } from "react";
import { singleKeys } from "./preference";

const ownInput =
  "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable], [role=dialog][data-open], [role=menu]";

/** Whether the event is the page's, rather than a field's, a menu's or a dialog's. */
function isForPage({ target, defaultPrevented }: Event): boolean {
  return !defaultPrevented && !(target instanceof Element && target.closest(ownInput));
}

export function useShortcuts(actions: Record<string, () => void>): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    // Some layouts type a slash with AltGr, which Windows reports as Control and Alt.
    const modified =
      event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
    const action = actions[event.key];
    if (!action || modified || !singleKeys.get() || !isForPage(event)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => press(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}

/** Takes pasted text that has something like an address in it. Anything else is likely a slip, or a secret. */
export function usePastedUrls(onPaste: (text: string) => void): void {
  const paste = useEffectEvent((event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!isForPage(event) || !/^\s*([a-z][a-z\d+.-]*:\S|[^\s/]+\.\p{L}{2,}([/:?#]|\s*$))/imu.test(text))
      return;
    event.preventDefault();
    onPaste(text);
  });
  useEffect(() => {
    const listener = (event: ClipboardEvent) => paste(event);
    document.addEventListener("paste", listener);
    return () => document.removeEventListener("paste", listener);
  }, []);
}
