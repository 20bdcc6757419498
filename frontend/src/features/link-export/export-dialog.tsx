import { Dialog } from "@/components/dialog";
import type { ExportFilter } from "@/lib/api/transfer-urls";
import { ExportForm } from "./export-form";

export default function ExportDialog({ filter, onClose }: { filter: ExportFilter; onClose: () => void }) {
  const filtered = Object.values(filter).some(Boolean);
  return (
    <Dialog
      open
      onClose={onClose}
      title="Export links"
      description={filtered ? undefined : "All of your links, those in the trash too."}
    >
      <ExportForm filter={filtered ? filter : undefined} onStarted={onClose} />
    </Dialog>
  );
}
