import { classNames } from "@/lib/class-names";

export function Kbd({ children }: { children: string }) {
  return (
    <kbd
      className={classNames(
        "inline-grid h-5 min-w-5 place-items-center rounded-sm border bg-sunken px-1",
        "font-medium font-sans text-caption text-ink-muted",
      )}
    >
      {children}
    </kbd>
  );
}
