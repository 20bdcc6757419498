import { Keyboard } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { IconButton } from "@/components/button";
import { useShortcuts } from "./use-shortcuts";

const ShortcutsDialog = lazy(() => import("./shortcuts-dialog"));

export function ShortcutsButton() {
  const [open, setOpen] = useState(false);
  useShortcuts({ "?": () => setOpen(true) });
  return (
    <>
      <IconButton
        icon={Keyboard}
        label="Keyboard shortcuts"
        className="max-sm:hidden"
        onClick={() => setOpen(true)}
      />
      <Suspense>{open && <ShortcutsDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
