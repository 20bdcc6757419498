import { looksLikeUrl } from "@/lib/looks-like-url";
import { isDialogOpen } from "@/lib/open-dialog";
import { useDocumentEvent } from "@/lib/use-document-event";
import { singleKeyShortcuts } from "./preference";

const interactiveSelector = [
  "input:not([type=checkbox], [type=radio])",
  "textarea",
  "select",
  "[contenteditable]",
  "[role=dialog][data-open]",
  "[role=menu]",
].join(", ");

/** True unless the event is already handled, or comes from a field, menu or dialog. */
function isForPage({ target, defaultPrevented }: Event): boolean {
  // A click beside a dialog can leave the focus outside it.
  if (defaultPrevented || isDialogOpen()) return false;
  return !(target instanceof Element && target.closest(interactiveSelector));
}

export function useShortcuts(actions: Record<string, () => void>): void {
  useDocumentEvent("keydown", (event) => {
    // Some layouts type a slash with AltGr, which Windows reports as Control and Alt.
    const modified =
      event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
    const action = actions[event.key];
    if (!action || modified || !singleKeyShortcuts.get() || !isForPage(event)) return;
    event.preventDefault();
    action();
  });
}

/** Handles pasted text that looks like a URL. Other text is ignored, as it may be an accident or a secret. */
export function usePastedUrls(onPaste: (text: string) => void): void {
  useDocumentEvent("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!isForPage(event) || !looksLikeUrl(text)) return;
    event.preventDefault();
    onPaste(text);
  });
}
