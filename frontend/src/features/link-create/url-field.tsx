import { type ComponentProps, type ReactNode, useId } from "react";
import { FieldMessage } from "@/components/field-message";
import { classNames } from "@/lib/class-names";

type Props = ComponentProps<"textarea"> & { value: string; hint?: ReactNode; error?: string };

/** Looks and acts like a one-line field until it is given more lines. */
export function UrlField({ hint, error, ...area }: Props) {
  const id = useId();
  const lines = area.value.split("\n").length;
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-1.5">
      <label htmlFor={id} className="sr-only">
        Long URL
      </label>
      <textarea
        id={id}
        rows={Math.min(lines, 8)}
        wrap="off"
        placeholder="Paste one URL or many"
        inputMode="url"
        enterKeyHint="go"
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        aria-invalid={error ? true : undefined}
        aria-describedby={error || hint ? `${id}-note` : undefined}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
        className={classNames(
          "w-full resize-none rounded-control border border-line-strong bg-surface",
          "px-3 py-2.25 text-lead -outline-offset-1 max-sm:placeholder:text-body/6",
          "aria-invalid:border-danger aria-invalid:outline-danger",
          lines === 1 && "[scrollbar-width:none]",
        )}
        {...area}
      />
      <FieldMessage id={`${id}-note`} hint={hint} error={error} />
    </div>
  );
}
