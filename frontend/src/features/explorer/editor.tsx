import type { KeyboardEvent } from "react";
import { Field } from "@/components/field";
import { classNames } from "@/lib/class-names";

type Props = {
  label: string;
  rows: number;
  value: string;
  placeholder?: string;
  error?: string;
  onChange: (text: string) => void;
};

/** A plain code editor. Enter keeps the indentation. Tab is not captured, so keyboard users can leave the field. */
export function Editor({ label, error, onChange, ...area }: Props) {
  function indent(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.nativeEvent.isComposing) return;
    const { value, selectionStart } = event.currentTarget;
    const line = value.slice(0, selectionStart).split("\n").at(-1) ?? "";
    const depth = line.length - line.trimStart().length + (/[{([]\s*$/.test(line) ? 2 : 0);
    // Deprecated, but the only way to insert text that the browser's Undo can revert.
    if (document.execCommand("insertText", false, `\n${" ".repeat(depth)}`)) event.preventDefault();
  }

  return (
    <Field label={label} error={error}>
      {(control) => (
        <textarea
          {...control}
          wrap="off"
          autoCapitalize="none"
          autoCorrect="off"
          spellCheck={false}
          className={classNames(
            "rounded-control border border-line-strong bg-surface p-3 font-mono text-lead",
            "-outline-offset-1 aria-invalid:border-danger aria-invalid:outline-danger sm:text-caption",
          )}
          onChange={(event) => onChange(event.target.value)}
          onKeyDown={indent}
          {...area}
        />
      )}
    </Field>
  );
}
