import { SelectField } from "@/components/select-field";
import type { ImportOptions } from "@/lib/api/transfer-urls";
import { browserZone } from "@/lib/time-fields";

const orders = [
  { value: "", label: "Choose…" },
  { value: "dmy", label: "Day first: 01/03 is 1 March" },
  { value: "mdy", label: "Month first: 01/03 is January 3" },
] as const;

const zones = [...new Set(["UTC", browserZone, ...Intl.supportedValuesOf("timeZone")])].map((value) => ({
  value,
  label: value.replaceAll("_", " ") + (value === browserZone ? " (yours)" : ""),
}));

type Props = { ambiguous: boolean; options: ImportOptions; onChange: (options: ImportOptions) => void };

export function DateOptions({ ambiguous, options, onChange }: Props) {
  return (
    <div className="grid gap-x-10 gap-y-4 border-t p-4 sm:px-6 md:grid-cols-2">
      {(ambiguous || options.dateOrder) && (
        <SelectField
          label="Date order"
          value={options.dateOrder ?? ""}
          options={orders}
          error={options.dateOrder ? undefined : "The dates in this file can be read either way."}
          onChange={(order) => onChange({ ...options, dateOrder: order || undefined })}
        />
      )}
      <SelectField
        label="Time zone"
        value={options.timeZone ?? "UTC"}
        options={zones}
        hint="For dates and times that have no time zone."
        onChange={(timeZone) => onChange({ ...options, timeZone })}
      />
    </div>
  );
}
