import { TriangleAlert } from "lucide-react";
import { SelectField } from "@/components/select-field";

const statuses = [
  { value: 302, label: "302 Temporary (recommended)" },
  { value: 307, label: "307 Temporary, same method" },
  { value: 301, label: "301 Permanent" },
  { value: 308, label: "308 Permanent, same method" },
];

type Props = { value: number; error?: string; onChange: (status: number) => void };

export function RedirectField(props: Props) {
  const permanent = props.value === 301 || props.value === 308;
  return (
    <div>
      <SelectField
        label="Redirect"
        options={statuses}
        hint={permanent ? undefined : "Every visit is counted, and edits apply at once."}
        {...props}
      />
      <div aria-live="polite">
        {permanent && (
          <p className="mt-2 flex gap-2.5 rounded-control bg-warning-soft px-3 py-2.5 text-warning">
            <TriangleAlert className="mt-0.5 size-4 shrink-0" />
            Browsers remember a permanent redirect for up to an hour. Their visits in that time are not
            counted, and do not follow an edit or the link being switched off.
          </p>
        )}
      </div>
    </div>
  );
}
