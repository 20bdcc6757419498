import { Menu } from "@base-ui/react/menu";
import { Fragment } from "react";
import { Kbd } from "@/components/kbd";
import { classNames } from "@/lib/class-names";
import { commandFor, type RowCommand } from "./use-row-commands";

type Props = {
  label: string;
  /** The button that opened the menu. It is not a `Menu.Trigger`, so that the list loads without the menu's code. */
  anchor: HTMLElement;
  groups: RowCommand[][];
  singleKeys: boolean;
  onClose: () => void;
};

export function RowMenu({ label, anchor, groups, singleKeys, onClose }: Props) {
  // The focus returns first, so that a command can move it on.
  function close() {
    anchor.focus({ preventScroll: true });
    onClose();
  }

  function run(command: RowCommand) {
    close();
    command.run();
  }

  return (
    <Menu.Root open onOpenChange={(open) => open || close()}>
      <Menu.Portal container={anchor.closest("main")}>
        <Menu.Positioner anchor={anchor} align="end" sideOffset={4} className="z-60">
          <Menu.Popup
            aria-label={label}
            finalFocus={false}
            className={classNames(
              "max-h-(--available-height) w-56 overflow-y-auto rounded-control border bg-surface p-1",
              "shadow-overlay outline-none",
            )}
            onKeyDownCapture={(event) => {
              const command = singleKeys && commandFor(event, groups.flat());
              if (!command) return;
              event.preventDefault();
              event.stopPropagation();
              run(command);
            }}
          >
            {groups.map((commands, index) => (
              <Fragment key={commands[0]?.key}>
                {index > 0 && <Menu.Separator className="-mx-1 my-1 border-t" />}
                {commands.map((command) => (
                  <Menu.Item
                    key={command.key}
                    closeOnClick={false}
                    aria-keyshortcuts={singleKeys ? command.key : undefined}
                    className={classNames(
                      "flex h-8.5 cursor-pointer items-center gap-2.5 rounded-md px-2 outline-none max-sm:h-11",
                      "-outline-offset-2 focus-visible:outline-solid data-highlighted:bg-sunken",
                      command.danger ? "text-danger" : "[&>svg]:text-ink-subtle",
                    )}
                    onClick={() => run(command)}
                  >
                    <command.icon className="size-4" />
                    {command.label}
                    {singleKeys && (
                      <span aria-hidden className="ms-auto flex max-sm:hidden">
                        <Kbd>{command.key}</Kbd>
                      </span>
                    )}
                  </Menu.Item>
                ))}
              </Fragment>
            ))}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}
