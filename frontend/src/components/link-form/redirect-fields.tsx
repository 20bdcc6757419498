import { Notice } from "@/components/notice";
import { SelectField } from "@/components/select-field";

const statuses = [
  { value: 302, label: "302 Temporary (recommended)" },
  { value: 307, label: "307 Temporary, same method" },
  { value: 301, label: "301 Permanent" },
  { value: 308, label: "308 Permanent, same method" },
];

type Props = {
  value: number;
  error?: string;
  /** Whether the link has a start, a cap, a password or rules. */
  restricted: boolean;
  onChange: (status: number) => void;
};

export function RedirectField({ restricted, ...props }: Props) {
  const permanent = props.value === 301 || props.value === 308;
  return (
    <div>
      <SelectField
        label="Redirect"
        options={statuses}
        hint={permanent ? undefined : "Every visit is counted, and edits apply at once."}
        {...props}
      />
      <div aria-live="polite" className="*:mt-2">
        {permanent && restricted && (
          <Notice>
            While this link has a start, a cap, a password or rules, visitors get a temporary redirect. Their
            browsers would remember a permanent one and skip the checks.
          </Notice>
        )}
        {permanent && !restricted && (
          <Notice tone="warning">
            Browsers remember a permanent redirect for up to an hour. Their visits in that time are not
            counted, and do not follow an edit or the link being switched off.
          </Notice>
        )}
      </div>
    </div>
  );
}
