import { Link } from "@tanstack/react-router";
import { Braces, ChevronDown, Keyboard, KeyRound, LogOut, UserRound } from "lucide-react";
import { type FocusEvent, type ToggleEvent, useId, useRef, useState } from "react";
import { ThemePicker } from "@/features/theme/theme-picker";
import { classNames } from "@/lib/class-names";

type Props = {
  viewer: { username: string; admin: boolean };
  onShowShortcuts: () => void;
  onSignOut: () => void;
};

const itemClass = classNames(
  "flex w-full items-center gap-2.5 rounded-md px-2.5 py-2 -outline-offset-2 hover:bg-sunken",
  "[&>svg]:size-4 [&>svg]:text-ink-subtle",
);

/** The browser's own popover, because a menu library would add a sixth to the first page's script. */
export function AccountMenu({ viewer, onShowShortcuts, onSignOut }: Props) {
  const id = useId();
  const trigger = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  const [position, setPosition] = useState({ top: 0, right: 0 });
  const close = () => panel.current?.hidePopover();

  function handleToggle({ newState }: ToggleEvent) {
    const box = trigger.current?.getBoundingClientRect();
    if (box) setPosition({ top: box.bottom + scrollY + 6, right: document.body.clientWidth - box.right });
    setOpen(newState === "open");
  }

  function closeIfFocusLeft({ relatedTarget }: FocusEvent) {
    if (relatedTarget && relatedTarget !== trigger.current && !panel.current?.contains(relatedTarget))
      close();
  }

  function choose(action: () => void) {
    close();
    action();
  }

  return (
    <>
      <button
        ref={trigger}
        type="button"
        popoverTarget={id}
        onBlur={closeIfFocusLeft}
        aria-label={`Account menu for ${viewer.username}`}
        className="flex h-9 shrink-0 items-center gap-2 rounded-control px-0.5 hover:bg-sunken md:px-1.5"
      >
        <span
          data-initial={[...viewer.username][0]}
          className={classNames(
            "grid size-7 place-items-center rounded-full bg-ink font-semibold text-caption text-surface uppercase",
            "before:content-[attr(data-initial)]",
          )}
        />
        <bdi className="max-w-32 truncate font-medium max-md:hidden">{viewer.username}</bdi>
        <ChevronDown className="-ms-1 size-4 text-ink-subtle max-md:hidden" />
      </button>
      <div
        ref={panel}
        id={id}
        popover="auto"
        role="dialog"
        aria-label="Account menu"
        data-open={open || undefined}
        onBeforeToggle={handleToggle}
        onBlur={closeIfFocusLeft}
        style={position}
        className="absolute inset-auto w-64 divide-y rounded-card border bg-surface text-ink shadow-overlay *:p-1.5"
      >
        {open && (
          <>
            <div>
              <p className="px-2.5 py-1.5">
                <bdi className="block truncate font-semibold">{viewer.username}</bdi>
                <span className="text-caption text-ink-muted">{viewer.admin ? "Admin" : "Member"}</span>
              </p>
              <Link to="/settings" onClick={close} className={itemClass}>
                <UserRound /> Account settings
              </Link>
              <button
                type="button"
                onClick={() => choose(onShowShortcuts)}
                className={`${itemClass} pointer-coarse:hidden`}
              >
                <Keyboard /> Keyboard shortcuts
              </button>
              <div className="flex items-center justify-between py-1 ps-2.5 pe-1">
                Theme
                <ThemePicker />
              </div>
            </div>
            <div>
              <p className="px-2.5 py-1 text-caption text-ink-subtle">For developers</p>
              <Link to="/settings" search={{ tab: "tokens" }} onClick={close} className={itemClass}>
                <KeyRound /> API tokens
              </Link>
              <Link to="/explorer" onClick={close} className={itemClass}>
                <Braces /> API explorer
              </Link>
            </div>
            <div>
              <button type="button" onClick={() => choose(onSignOut)} className={itemClass}>
                <LogOut /> Sign out
              </button>
            </div>
          </>
        )}
      </div>
    </>
  );
}
