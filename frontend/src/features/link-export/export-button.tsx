import { Download } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Button } from "@/components/button";
import type { ExportFilter } from "@/lib/api/transfer-urls";

const ExportDialog = lazy(() => import("./export-dialog"));

export function ExportButton({ filter }: { filter: ExportFilter }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Suspense>{open && <ExportDialog filter={filter} onClose={() => setOpen(false)} />}</Suspense>
      <Button variant="ghost" size="small" onClick={() => setOpen(true)}>
        <Download className="size-4" />
        <span className="max-sm:sr-only">Export</span>
      </Button>
    </>
  );
}
