import { type ReactNode, useState } from "react";

/** What a `FoldButton` unfolds. Once opened it stays mounted, as a half-typed date lives only in its element. */
export function FoldPanel({ id, open, children }: { id: string; open: boolean; children: ReactNode }) {
  const [wanted, setWanted] = useState(open);
  if (open && !wanted) setWanted(true);
  return (
    <div id={id} hidden={!open}>
      {wanted && children}
    </div>
  );
}
