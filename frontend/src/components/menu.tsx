import { Menu as Base } from "@base-ui/react/menu";
import { Ellipsis, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { classNames } from "@/lib/class-names";
import { IconButton } from "./button";

type Props = {
  /** Names the default trigger, three dots. */
  label: string;
  /** A button to open it with instead. */
  trigger?: ReactElement;
  children: ReactNode;
};

export function Menu({ label, trigger, children }: Props) {
  return (
    <Base.Root>
      <Base.Trigger render={trigger ?? <IconButton icon={Ellipsis} label={label} />} />
      {/* Inside a landmark, where people who move by landmarks can find it. */}
      <Base.Portal container={document.querySelector("main") ?? undefined}>
        <Base.Positioner align="end" sideOffset={4} positionMethod="fixed" className="z-30">
          <Base.Popup className="min-w-44 rounded-card border bg-surface p-1.5 shadow-overlay outline-none">
            {children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

type ItemProps = {
  icon: LucideIcon;
  danger?: boolean;
  onClick?: () => void;
  /** A link to be the item. */
  render?: ReactElement;
  children: ReactNode;
};

export function MenuItem({ icon: Icon, danger, children, ...rest }: ItemProps) {
  return (
    <Base.Item
      className={classNames(
        "flex h-9 cursor-pointer select-none items-center gap-2.5 rounded-control px-2.5 -outline-offset-2 data-highlighted:bg-sunken",
        danger && "text-danger",
      )}
      {...rest}
    >
      <Icon className={classNames("size-4 shrink-0", !danger && "text-ink-subtle")} />
      {children}
    </Base.Item>
  );
}

export function MenuSeparator() {
  return <Base.Separator className="-mx-1.5 my-1.5 border-t" />;
}
