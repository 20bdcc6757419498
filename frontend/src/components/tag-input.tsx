import { type KeyboardEvent, useId, useRef, useState } from "react";
import { classNames } from "@/lib/class-names";
import { formatCount } from "@/lib/format";
import { withTags } from "@/lib/tags";
import { Chip } from "./chip";
import { Field } from "./field";
import { TagChip, type TagColor } from "./tag-chip";
import { useTagSuggestions } from "./use-tag-suggestions";

type Props = {
  label: string;
  value: string[];
  onChange: (tags: string[]) => void;
  /** The colours that are known. Those of chosen suggestions are added. */
  colors?: readonly { name: string; color: TagColor }[];
  placeholder?: string;
  error?: string;
};

/**
 * Enter or Tab takes the highlighted suggestion. Without one, they turn the typed text into a tag, as a comma or blur
 * does. With no text, Enter submits the form.
 */
export function TagInput({ label, value, onChange, colors = [], placeholder = "Add a tag", error }: Props) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const [open, setOpen] = useState(false);
  const [highlighted, setHighlighted] = useState<string>();
  const suggestions = useTagSuggestions(text, value, open);
  const [chosenColors, setChosenColors] = useState(colors);
  const colorOf = (name: string) => [...colors, ...chosenColors].find((tag) => tag.name === name)?.color;
  const expanded = open && suggestions.length > 0;
  const active = expanded ? suggestions.findIndex(({ name }) => name === highlighted) : -1;

  function add(names: string[], rest = "") {
    const tags = withTags(value, names);
    if (tags.length > value.length) onChange(tags);
    setChosenColors([...chosenColors, ...suggestions.filter(({ name }) => tags.includes(name))]);
    setText(rest);
    setOpen(rest !== "");
    setHighlighted(undefined);
  }

  function type(typed: string) {
    const names = typed.split(/[,\t]/);
    const rest = names.pop();
    add(names, rest?.trimStart());
  }

  function handleKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    const chosen = suggestions[active]?.name ?? text;
    // Tab also moves the focus on, as it does anywhere.
    if (event.key === "Tab") return add([chosen]);
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const next = event.key === "ArrowDown" ? (active + 1) % suggestions.length : Math.max(active, 0) - 1;
      setOpen(true);
      setHighlighted(suggestions.at(next)?.name);
    } else if (event.key === "Enter" && chosen) add([chosen]);
    else if (event.key === "Backspace" && !text && !event.repeat) onChange(value.slice(0, -1));
    else if (event.key === "Escape" && expanded) setOpen(false);
    else return;
    // The key is handled, and must not also submit a form or close a dialog.
    event.preventDefault();
    event.stopPropagation();
  }

  function remove(name: string) {
    onChange(value.filter((tag) => tag !== name));
    input.current?.focus();
  }

  return (
    <Field label={label} error={error}>
      {(control) => (
        <div
          className={classNames(
            "relative flex min-h-10 flex-wrap items-center gap-1 rounded-control border",
            "border-line-strong bg-surface p-1.5 -outline-offset-1",
            "has-aria-invalid:border-danger has-[input:focus]:outline-2",
          )}
        >
          {value.map((name) => (
            <Chip
              key={name}
              color={colorOf(name)}
              removeLabel={`Remove tag ${name}`}
              onRemove={() => remove(name)}
            >
              {name}
            </Chip>
          ))}
          <input
            ref={input}
            {...control}
            role="combobox"
            aria-autocomplete="list"
            aria-expanded={expanded}
            aria-controls={`${id}-list`}
            aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
            autoComplete="off"
            autoCapitalize="none"
            placeholder={value.length === 0 ? placeholder : undefined}
            value={text}
            onChange={(event) => type(event.target.value)}
            onKeyDown={handleKeyDown}
            onClick={() => setOpen(true)}
            onBlur={() => add([text])}
            className="h-6 w-16 flex-1 px-1.5 text-lead outline-none sm:text-body"
          />
          <div
            id={`${id}-list`}
            role="listbox"
            aria-label="Suggestions"
            hidden={!expanded}
            className={classNames(
              "absolute -inset-x-px top-full z-30 mt-1 rounded-control border",
              "border-line-strong bg-surface p-1 shadow-overlay",
            )}
          >
            {suggestions.map(({ name, color, linkCount }, index) => (
              <div
                key={name}
                id={`${id}-${index}`}
                role="option"
                tabIndex={-1}
                aria-selected={index === active}
                onMouseDown={(event) => {
                  // The focus stays in the field.
                  event.preventDefault();
                  add([name]);
                }}
                className={classNames(
                  "flex cursor-pointer justify-between gap-3 rounded-md px-2 py-1.5",
                  "hover:bg-sunken aria-selected:bg-sunken",
                )}
              >
                <TagChip name={name} color={color} />
                <span className="text-ink-subtle tabular-nums">{formatCount(linkCount)}</span>
              </div>
            ))}
          </div>
        </div>
      )}
    </Field>
  );
}
