import { type ReactNode, useId } from "react";

type Props = { title: string; description?: ReactNode; action?: ReactNode; children?: ReactNode };

/** A titled card. Its content brings its own padding: `SectionBody`, or rows that reach the edges. */
export function Section({ title, description, action, children }: Props) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="card min-w-0">
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3 p-4 sm:px-6 sm:py-5">
        <div className="min-w-0 flex-1 basis-64">
          <h2 id={id} tabIndex={-1} className="font-semibold text-lead outline-none">
            {title}
          </h2>
          {description && <p className="mt-0.5 max-w-2xl text-ink-muted">{description}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}

export function SectionBody({ children }: { children: ReactNode }) {
  return <div className="px-4 pb-4 sm:px-6 sm:pb-6">{children}</div>;
}

export function SectionRows({ children }: { children: ReactNode }) {
  return <ul className="*:border-t *:px-4 *:py-3 sm:*:px-6">{children}</ul>;
}

/** Stands in for `SectionRows` when there are none. */
export function NoRows({ children }: { children: ReactNode }) {
  return <p className="border-t px-4 py-3 text-ink-muted sm:px-6">{children}</p>;
}

/** Call before a control removes itself, so that the keyboard focus stays in its section. */
export function focusSection(inside: Element | null): void {
  inside?.closest("section")?.querySelector("h2")?.focus({ preventScroll: true });
}
