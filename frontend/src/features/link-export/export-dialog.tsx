import { Dialog } from "@/components/dialog";
import type { ExportFilter } from "@/lib/api/transfer-urls";
import { ExportForm } from "./export-form";

export function ExportDialog({ filter, onClose }: { filter: ExportFilter; onClose: () => void }) {
  return (
    <Dialog open onClose={onClose} title="Export links">
      <ExportForm filter={filter} onStarted={onClose} />
    </Dialog>
  );
}
