import type { ComponentProps, ReactNode } from "react";
import { Field } from "@/components/field";
import { urlInput } from "@/components/input-props";
import { classNames } from "@/lib/class-names";

type Props = ComponentProps<"textarea"> & { value: string; hint?: ReactNode; error?: string };

/** Looks and acts like a one-line field until it is given more lines. */
export function UrlField({ hint, error, ...area }: Props) {
  const lines = area.value.split("\n").length;
  return (
    <Field label="Long URL" hideLabel hint={hint} error={error}>
      {(control) => (
        <textarea
          {...control}
          rows={Math.min(lines, 8)}
          wrap="off"
          placeholder="Paste one URL or many"
          enterKeyHint="go"
          {...urlInput}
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
      )}
    </Field>
  );
}
