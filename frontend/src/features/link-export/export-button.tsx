import { Download } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/button";
import { lazyDialog } from "@/components/lazy";
import type { ExportFilter } from "@/lib/api/transfer-urls";

const ExportDialog = lazyDialog(async () => (await import("./export-dialog")).ExportDialog);

export function ExportButton({ filter }: { filter: ExportFilter }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      {open && <ExportDialog filter={filter} onClose={() => setOpen(false)} />}
      <Button variant="ghost" size="small" onClick={() => setOpen(true)}>
        <Download className="size-4" />
        <span className="max-sm:sr-only">Export</span>
      </Button>
    </>
  );
}
