/**
 * Keeps the second half of a double click or double tap, and the repeats of a held key, from acting on
 * something that the person never aimed at: the row that moved up, or the dialog that has just opened.
 * It listens on the window before every other handler, so no component has to take part.
 */
export function guardAgainstRepeats(): void {
  guardPointer();
  guardKeys();
}

const controls = "a, button, input, label, select, summary, textarea, [role^=menuitem], [role=option]";
const doubleTap = { milliseconds: 400, pixels: 24 };

/** What is at a point. The name counts too, because one button can turn from Trash into Restore. */
function targetAt({ clientX, clientY }: MouseEvent) {
  const element = document.elementFromPoint(clientX, clientY);
  const control = element?.closest(controls);
  return { element: control ?? element, name: control?.ariaLabel ?? control?.textContent };
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function isDoubleTap(previous: MouseEvent, press: MouseEvent): boolean {
  const distance = Math.hypot(press.clientX - previous.clientX, press.clientY - previous.clientY);
  return press.timeStamp - previous.timeStamp < doubleTap.milliseconds && distance < doubleTap.pixels;
}

function guardPointer(): void {
  let first: { press: MouseEvent; target: ReturnType<typeof targetAt> } | undefined;
  let lastTap: MouseEvent | undefined;
  let touch = false;
  let repeated = false;

  function handlePointerDown(event: PointerEvent) {
    touch = event.pointerType === "touch";
    repeated = false;
  }

  function handleMouseDown(press: MouseEvent) {
    // Browsers count clicks by the system's double-click speed, but not all of them count taps.
    repeated = touch ? lastTap !== undefined && isDoubleTap(lastTap, press) : press.detail > 1;
    lastTap = touch ? press : undefined;
    if (!repeated) first = { press, target: targetAt(press) };
  }

  function ignoreIfChanged(event: MouseEvent) {
    // A click that comes from a key or a script has no count.
    if (!repeated || !first || event.detail === 0) return;
    const { element, name } = targetAt(first.press);
    if (element !== first.target.element || name !== first.target.name) ignore(event);
  }

  window.addEventListener("pointerdown", handlePointerDown, true);
  window.addEventListener("mousedown", handleMouseDown, true);
  // The page can also change while the button is down.
  for (const type of ["mousedown", "mouseup", "click"] as const) {
    window.addEventListener(type, ignoreIfChanged, true);
  }
}

const movementKeys = /^(Tab|Arrow\w+|Page\w+|Home|End|j|k)$/;
const textFields = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";

function guardKeys(): void {
  let firstTarget: EventTarget | null = null;

  /** A held key may move about, scroll or type. It gives a command only once. */
  function mayRepeat({ key, target, ctrlKey, metaKey }: KeyboardEvent): boolean {
    if (movementKeys.test(key)) return true;
    if (target !== firstTarget || key === "Escape") return false;
    if (key === "Enter") return target instanceof HTMLTextAreaElement;
    if (key === " " || ctrlKey || metaKey) return true;
    return target instanceof Element && target.matches(textFields);
  }

  function handleKeyDown(event: KeyboardEvent) {
    if (!event.repeat) firstTarget = event.target;
    else if (!mayRepeat(event)) ignore(event);
  }

  window.addEventListener("keydown", handleKeyDown, true);
}
