import { type ReactNode, useState } from "react";

/** The panel of a `DisclosureButton`. It stays mounted once opened, because only the DOM holds a partly typed date. */
export function DisclosurePanel({ id, open, children }: { id: string; open: boolean; children: ReactNode }) {
  const [mounted, setMounted] = useState(open);
  if (open && !mounted) setMounted(true);
  return (
    <div id={id} hidden={!open}>
      {mounted && children}
    </div>
  );
}
