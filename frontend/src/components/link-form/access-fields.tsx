import type { AccessErrors, AccessSettings } from "@/lib/access-settings";
import { formatCapUse } from "@/lib/format";
import { dateTimeInput, zoneHint } from "@/lib/time-fields";
import { Checkbox } from "./checkbox";
import { TextField } from "./text-field";
import { urlInput } from "./url-input";

type Props = {
  values: AccessSettings;
  errors: AccessErrors;
  onChange: (changes: Partial<AccessSettings>) => void;
  /** Absent for a new link. */
  link?: { hasPassword: boolean; maxClicks: number | null; usedClicks: number };
};

function capHint(link: Props["link"]): string {
  if (link?.maxClicks) return `${formatCapUse(link.usedClicks, link.maxClicks)}. Bots do not count.`;
  if (link?.usedClicks) return `Clicks used under an earlier cap still count: ${link.usedClicks}.`;
  return "It expires after this many visits. Bots do not count.";
}

export function AccessFields({ values, errors, onChange, link }: Props) {
  const bind = (name: keyof AccessErrors) => ({
    name,
    value: values[name],
    error: errors[name],
    onChange: ({ target }: { target: { value: string } }) => onChange({ [name]: target.value }),
  });
  const hadPassword = link?.hasPassword;

  return (
    <div className="grid gap-4 py-2 sm:grid-cols-2">
      <TextField {...bind("startsAt")} {...dateTimeInput} label="Starts" hint={zoneHint} />
      <TextField
        {...bind("maxClicks")}
        label="Click cap"
        inputMode="numeric"
        autoComplete="off"
        placeholder="No cap"
        hint={capHint(link)}
      />
      <div className="sm:col-span-2">
        <TextField
          {...bind("fallbackUrl")}
          {...urlInput}
          label="Fallback destination"
          hint="Where visitors go before the start, after the expiry, and once the cap is used up."
        />
      </div>
      <div className="flex flex-col gap-3">
        <Checkbox
          label={
            <CheckboxLabel
              name="Ask for a password"
              note={
                hadPassword && !values.locked
                  ? "Saving removes the password."
                  : "Visitors enter it before they are redirected."
              }
            />
          }
          checked={values.locked}
          onChange={(locked) => onChange({ locked, password: "" })}
        />
        {values.locked && (
          <TextField
            {...bind("password")}
            label={hadPassword ? "New password" : "Link password"}
            type="password"
            autoComplete="new-password"
            hint={
              hadPassword ? "A password is set. Leave this empty to keep it." : "It is never shown again."
            }
          />
        )}
      </div>
      <div>
        <Checkbox
          label={
            <CheckboxLabel
              name="Forward the visitor’s query"
              note="A query such as ?ref=mail is passed on to the destination."
            />
          }
          checked={values.forwardQuery}
          onChange={(forwardQuery) => onChange({ forwardQuery })}
        />
      </div>
    </div>
  );
}

function CheckboxLabel({ name, note }: { name: string; note: string }) {
  return (
    <>
      <span className="block font-medium">{name}</span>
      <span className="block text-caption text-ink-subtle">{note}</span>
    </>
  );
}
