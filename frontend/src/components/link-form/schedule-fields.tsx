import { Notice } from "@/components/notice";
import { TextField } from "@/components/text-field";
import { dateTimeInput, isPast, toDateTimeValue, zoneHint } from "@/lib/time-fields";
import { bind, type FormState } from "./form-state";

export function ScheduleFields({ form }: { form: FormState }) {
  const { draft, errors, link } = form;
  const edited = draft.expiresAt !== toDateTimeValue(link?.expiresAt ?? null);
  const warn = edited && isPast(draft.expiresAt) && !errors.expiresAt;
  return (
    <div>
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField {...bind(form, "startsAt")} {...dateTimeInput} label="Starts" hint={zoneHint} />
        <TextField
          {...bind(form, "expiresAt")}
          {...dateTimeInput}
          label="Expires"
          hint="Empty means never."
        />
      </div>
      <div aria-live="polite" className="*:mt-2">
        {warn && (
          <Notice tone="warning">
            The expiry is in the past. {link ? "Saving expires the link at once." : "Choose a later time."}
          </Notice>
        )}
      </div>
    </div>
  );
}
