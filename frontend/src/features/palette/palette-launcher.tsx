import { Search } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Kbd } from "@/components/kbd";
import { classNames } from "@/lib/class-names";
import { commandKey } from "@/lib/command-key";
import { isDialogOpen } from "@/lib/open-dialog";
import { useDocumentEvent } from "@/lib/use-document-event";

export type PaletteState = {
  text: string;
  onTextChange: (text: string) => void;
  /** Closes the palette, and returns the focus to where it was. */
  onClose: () => void;
};

type Props = { children: (palette: PaletteState & { fallback: ReactNode }) => ReactNode };

/** The button and the key that open the command palette. Only this part of it is loaded with the page. */
export function PaletteLauncher({ children }: Props) {
  // Undefined while the palette is closed.
  const [text, setText] = useState<string>();
  const isOpen = text !== undefined;
  const previousFocus = useRef<Element>(null);

  function open() {
    previousFocus.current = document.activeElement;
    setText("");
  }

  function close() {
    flushSync(() => setText(undefined));
    if (previousFocus.current instanceof HTMLElement) previousFocus.current.focus({ preventScroll: true });
  }

  useDocumentEvent("keydown", (event) => {
    const hasCommandKey = commandKey === "⌘" ? event.metaKey : event.ctrlKey;
    if (!hasCommandKey || event.altKey || event.shiftKey || event.key.toLowerCase() !== "k") return;
    event.preventDefault();
    if (event.repeat) return;
    if (isOpen) close();
    // Leaving the page would discard what an open dialog holds, which may be a secret that is shown once.
    else if (!isDialogOpen()) open();
  });

  // Takes what is typed while the palette's script loads. Those keys would otherwise act as shortcuts.
  const fallback = (
    <input
      ref={focusField}
      aria-label="Loading the command palette"
      className="fixed top-0 size-px text-lead opacity-0"
      value={text}
      onChange={(event) => setText(event.target.value)}
      onKeyDown={(event) => event.key === "Escape" && close()}
    />
  );

  return (
    <>
      <button
        type="button"
        aria-label="Jump to…"
        aria-haspopup="dialog"
        aria-keyshortcuts={commandKey === "⌘" ? "Meta+K" : "Control+K"}
        onClick={open}
        className={classNames(
          "flex h-8 w-8 shrink-0 items-center justify-center gap-2 rounded-control text-ink-muted hover:bg-sunken",
          "lg:w-52 lg:border lg:bg-canvas lg:ps-2.5 lg:pe-1.5",
        )}
      >
        <Search className="size-4 shrink-0" />
        <span className="flex-1 text-start max-lg:hidden">Jump to…</span>
        <span aria-hidden className="flex max-lg:hidden">
          <Kbd>{`${commandKey} K`}</Kbd>
        </span>
      </button>
      {isOpen && children({ text, onTextChange: setText, onClose: close, fallback })}
    </>
  );
}

function focusField(field: HTMLInputElement | null): void {
  field?.focus();
}
