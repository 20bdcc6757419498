import { Search } from "lucide-react";
import { type Ref, useEffect, useRef, useState } from "react";
import { classNames } from "@/lib/class-names";
import { literalInput } from "./input-props";
import { Kbd } from "./kbd";

type Props = {
  ref?: Ref<HTMLInputElement>;
  label: string;
  placeholder?: string;
  /** The keyboard shortcut that focuses the box, shown as a hint. */
  shortcut?: string;
  value: string;
  onChange: (changes: { q?: string }, options: { replace: boolean }) => void;
};

/** A debounced search box whose text is kept in the URL as `q`. */
export function SearchBox({ ref, label, placeholder = label, shortcut, value, onChange }: Props) {
  const [text, setText] = useState(value);
  const sent = useRef(value);
  const timer = useRef<number>(undefined);

  // Follow URL changes such as Back or "Clear filters". Ignore our own update, which would overwrite newer typing.
  useEffect(() => {
    if (value === sent.current) return;
    clearTimeout(timer.current);
    sent.current = value;
    setText(value);
  }, [value]);
  useEffect(() => () => clearTimeout(timer.current), []);

  function type(next: string) {
    setText(next);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => {
      // One search adds one history entry, however many keystrokes it took.
      const replace = sent.current !== "" && next !== "";
      sent.current = next;
      onChange({ q: next || undefined }, { replace });
    }, 150);
  }

  return (
    <div className="relative flex min-w-0 flex-1 items-center max-sm:basis-full">
      <Search className="pointer-events-none absolute start-3 size-4 text-ink-subtle" />
      <input
        ref={ref}
        type="search"
        aria-label={label}
        placeholder={placeholder}
        {...literalInput}
        value={text}
        onChange={(event) => type(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Escape" || event.nativeEvent.isComposing) return;
          if (text) type("");
          else event.currentTarget.blur();
        }}
        className={classNames(
          "peer h-9 w-full rounded-control border border-line-strong bg-surface ps-9 pe-3",
          "text-lead shadow-card -outline-offset-1 sm:text-body",
        )}
      />
      {shortcut && !text && (
        <span aria-hidden className="pointer-events-none absolute end-2 flex peer-focus:hidden max-sm:hidden">
          <Kbd>{shortcut}</Kbd>
        </span>
      )}
    </div>
  );
}
