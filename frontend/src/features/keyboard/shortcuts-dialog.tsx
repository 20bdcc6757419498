import { useSyncExternalStore } from "react";
import { Checkbox } from "@/components/checkbox";
import { Dialog } from "@/components/dialog";
import { Kbd } from "@/components/kbd";
import { commandKey } from "@/lib/command-key";
import { setSingleKeyShortcuts, singleKeyShortcuts } from "./preference";

const shortcuts = [
  { keys: [commandKey, "K"], action: "Jump to a link, page or action" },
  { keys: ["c"], action: "Create a link" },
  { keys: [commandKey, "V"], action: "Paste URLs, on any page" },
  { keys: ["Shift", "Enter"], action: "Start another line of URLs" },
  { keys: ["/"], action: "Search your links" },
  { keys: ["Shift", "Click"], action: "Select a range of links" },
  { keys: ["F6"], action: "Focus a notification, to undo" },
  { keys: ["Esc"], action: "Close a dialog, or clear the search" },
  { keys: ["?"], action: "Show this list" },
];

export function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  const allowed = useSyncExternalStore(singleKeyShortcuts.subscribe, singleKeyShortcuts.get);
  return (
    <Dialog open onClose={onClose} title="Keyboard shortcuts">
      <dl className="mb-4 flex flex-col gap-3 border-b pb-5">
        {shortcuts.map(({ keys, action }) => (
          <div key={action} className="flex items-center justify-between gap-4">
            <dt>{action}</dt>
            <dd className="flex gap-1">
              {keys.map((key) => (
                <Kbd key={key}>{key}</Kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <Checkbox label="Enable single-key shortcuts" checked={allowed} onChange={setSingleKeyShortcuts} />
    </Dialog>
  );
}
