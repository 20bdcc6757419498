import { Download } from "lucide-react";
import { useState } from "react";
import { buttonClass } from "@/components/button";
import { SelectField } from "@/components/select-field";
import { type ExportFilter, type ExportFormat, exportUrl } from "@/lib/api/transfer-urls";

const scopes = [
  { value: "filtered", label: "Those in the list, on all its pages" },
  { value: "all", label: "All, archived and trashed ones too" },
] as const;

const formats = [
  { value: "csv", label: "CSV" },
  { value: "jsonl", label: "JSON Lines" },
] as const;

const hints = {
  csv:
    "For a spreadsheet. It can be imported again, but holds no passwords: " +
    "a link that has one is imported switched off, and can then be switched on without it.",
  jsonl: "Every code, setting and total of each link. Best for moving to another Linnet.",
};

/** The download is a plain link, so that the browser streams it to disk whatever its size. */
export function ExportForm({ filter, onStarted }: { filter?: ExportFilter; onStarted?: () => void }) {
  const [scope, setScope] = useState<"filtered" | "all">("filtered");
  const [format, setFormat] = useState<ExportFormat>("csv");
  return (
    <div className="flex max-w-md flex-col gap-4">
      {filter && <SelectField label="Links" value={scope} options={scopes} onChange={setScope} />}
      <SelectField
        label="Format"
        value={format}
        options={formats}
        hint={hints[format]}
        onChange={setFormat}
      />
      <div>
        <a
          download
          href={exportUrl(format, filter && scope === "filtered" ? filter : {})}
          className={buttonClass({ variant: "primary" })}
          onClick={onStarted}
        >
          <Download className="size-4" />
          Download
        </a>
      </div>
    </div>
  );
}
