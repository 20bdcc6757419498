import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { classNames } from "@/lib/class-names";

const variants = {
  primary: "bg-accent text-on-accent shadow-card hover:bg-accent-hover",
  secondary: "border border-line-strong bg-surface shadow-card hover:bg-sunken",
  ghost: "text-ink-muted hover:bg-sunken hover:text-ink",
};

const sizes = { icon: "size-8", small: "h-8 px-2.5", medium: "h-9 px-3.5", large: "h-11 px-5" };

type ButtonStyle = { variant?: keyof typeof variants; size?: keyof typeof sizes };

/** For links that look like buttons. */
export function buttonClass({ variant = "secondary", size = "medium" }: ButtonStyle = {}): string {
  return classNames(
    "relative inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-control font-medium",
    "transition-colors disabled:pointer-events-none disabled:opacity-50",
    variants[variant],
    sizes[size],
  );
}

type Props = ComponentProps<"button"> & ButtonStyle & { busy?: boolean };

/** A busy button ignores presses but is not `disabled`, which would drop the keyboard focus. */
export function Button({ variant, size, busy = false, className, children, onClick, ...rest }: Props) {
  return (
    <button
      type="button"
      aria-disabled={busy || undefined}
      className={classNames(buttonClass({ variant, size }), className)}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      <span className={classNames("inline-flex items-center gap-1.5", busy && "opacity-0")}>{children}</span>
      {busy && <LoaderCircle className="absolute size-4 motion-safe:animate-spin" />}
    </button>
  );
}

type IconProps = Omit<Props, "children" | "size"> & { icon: LucideIcon; label: string };

export function IconButton({ icon: Icon, label, ...rest }: IconProps) {
  return (
    <Button variant="ghost" size="icon" aria-label={label} title={label} {...rest}>
      <Icon className="size-4" />
    </Button>
  );
}
