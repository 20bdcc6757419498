import { Autocomplete } from "@base-ui/react/autocomplete";
import { Dialog } from "@base-ui/react/dialog";
import { LoaderCircle, Search } from "lucide-react";
import { type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import { Badge } from "@/components/badge";
import { buttonClass } from "@/components/button";
import { Kbd } from "@/components/kbd";
import { classNames } from "@/lib/class-names";
import { type Command, type CommandGroup, matchCommands } from "./command";
import type { PaletteState } from "./palette-launcher";
import { useLinkCommands } from "./use-link-commands";

type Props = PaletteState & {
  groups: CommandGroup[];
  /** What can be done with the typed text itself. These come last, and are not filtered. */
  textCommands: Command[];
  onOpenLink: (id: string) => void;
};

export function Palette({ text, onTextChange, onClose, groups, textCommands, onOpenLink }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const links = useLinkCommands(text, onOpenLink);
  const searching = text.trim() !== "";
  const matched = matchCommands(groups, text);
  // Links arrive later, so they go below the first commands, where they cannot move the highlighted row.
  const linksAt = searching ? matched.length : 1;
  const shown = [
    ...matched.slice(0, linksAt),
    { label: searching ? "Your links" : "Newest links", items: links.commands },
    ...matched.slice(linksAt),
    { label: "With this text", items: searching ? textCommands : [] },
  ].filter(({ items }) => items.length > 0);

  function choose(command: Command) {
    onClose();
    command.run();
  }

  // Enter on the first row waits for the server, or it would open a link that was found for earlier text.
  const [waitingFor, setWaitingFor] = useState<string>();
  const usedArrows = useRef(false);
  const chooseFirst = useEffectEvent(() => {
    const first = shown[0]?.items[0];
    setWaitingFor(undefined);
    // Closing renders at once, which React does not allow inside an effect.
    if (first && !links.failure) queueMicrotask(() => choose(first));
  });
  useEffect(() => {
    if (waitingFor === text && links.current) chooseFirst();
  }, [waitingFor, text, links.current]);

  function holdEarlyEnter(event: KeyboardEvent) {
    if (event.key === "ArrowDown" || event.key === "ArrowUp") usedArrows.current = true;
    if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
    if (links.current || matched.length > 0 || usedArrows.current) return;
    event.preventDefault();
    event.stopPropagation();
    setWaitingFor(text);
  }

  function changeText(value: string, { reason }: { reason: string }) {
    if (reason === "item-press") return;
    usedArrows.current = false;
    setWaitingFor(undefined);
    onTextChange(value);
  }

  return (
    <Dialog.Root open onOpenChange={(open) => open || onClose()}>
      <Dialog.Portal>
        <Dialog.Backdrop className="fixed inset-0 z-40 bg-[rgb(20_18_17/0.55)]" />
        <Dialog.Viewport className="fixed inset-0 z-40 flex items-start justify-center p-3 sm:pt-[12dvh]">
          <Dialog.Popup
            aria-label="Command palette"
            initialFocus={field}
            finalFocus={false}
            className={classNames(
              "flex max-h-[min(32rem,100%)] w-full max-w-xl flex-col overflow-hidden",
              "rounded-card border bg-surface shadow-overlay outline-none",
            )}
          >
            <Autocomplete.Root
              open
              inline
              mode="none"
              autoHighlight="always"
              keepHighlight
              items={shown}
              itemToStringValue={(command: Command) => command.label}
              value={text}
              onValueChange={changeText}
            >
              <div className="flex shrink-0 items-center gap-2.5 border-b ps-4 pe-2 text-ink-subtle">
                {searching && !links.current ? (
                  <LoaderCircle className="size-4 shrink-0 motion-safe:animate-spin" />
                ) : (
                  <Search className="size-4 shrink-0" />
                )}
                <Autocomplete.Input
                  ref={field}
                  autoFocus
                  aria-label="Link, page or action"
                  placeholder="Find a link, page or action"
                  enterKeyHint="go"
                  onKeyDownCapture={holdEarlyEnter}
                  className="h-12 min-w-0 flex-1 text-ink text-lead outline-none"
                />
                <Dialog.Close className={buttonClass({ variant: "ghost", size: "small" })}>
                  Close
                </Dialog.Close>
              </div>
              <Autocomplete.Status className="shrink-0 text-ink-muted *:border-b *:px-4 *:py-2.5">
                {links.failure && <p className="text-danger">Links could not be searched. {links.failure}</p>}
                {searching && links.current && !links.failure && links.commands.length === 0 && (
                  <p className={classNames(matched.length > 0 && "sr-only")}>No link matches.</p>
                )}
              </Autocomplete.Status>
              <Autocomplete.List
                aria-label="Results"
                className="scroll-py-9 overflow-y-auto overscroll-contain p-1.5"
              >
                {(group: CommandGroup) => <Rows key={group.label} group={group} onChoose={choose} />}
              </Autocomplete.List>
            </Autocomplete.Root>
            <p className="flex items-center gap-1 border-t px-4 py-2 text-caption text-ink-muted max-sm:hidden">
              <Kbd>↑</Kbd> <Kbd>↓</Kbd> <span className="me-3">to move</span>
              <Kbd>Enter</Kbd> <span className="me-3">to open</span>
              <Kbd>Esc</Kbd> to close
            </p>
          </Dialog.Popup>
        </Dialog.Viewport>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Rows({ group, onChoose }: { group: CommandGroup; onChoose: (command: Command) => void }) {
  return (
    <Autocomplete.Group items={group.items}>
      <Autocomplete.GroupLabel className="px-2.5 pt-2 pb-1 font-medium text-caption text-ink-subtle">
        {group.label}
      </Autocomplete.GroupLabel>
      <Autocomplete.Collection>
        {(command: Command) => (
          <Autocomplete.Item
            key={command.id ?? command.label}
            value={command}
            onClick={() => onChoose(command)}
            className="flex cursor-pointer items-center gap-2.5 rounded-md px-2.5 py-2 data-highlighted:bg-sunken"
          >
            <command.icon className="size-4 shrink-0 text-ink-subtle" />
            <span className="flex min-w-0 flex-1 gap-x-3 max-sm:flex-col sm:items-baseline sm:justify-between">
              <bdi className="truncate">{command.label}</bdi>
              {command.detail && (
                <bdi className="shrink-0 truncate text-caption text-ink-muted sm:max-w-1/2">
                  {command.detail}
                </bdi>
              )}
            </span>
            {command.badge && <Badge>{command.badge}</Badge>}
          </Autocomplete.Item>
        )}
      </Autocomplete.Collection>
    </Autocomplete.Group>
  );
}
