import { Checkbox } from "@/components/checkbox";
import { urlInput } from "@/components/input-props";
import { TextField } from "@/components/text-field";
import { formatCapUse } from "@/lib/format";
import { bind, type FormState } from "./form-state";

function capHint(link: FormState["link"]): string {
  if (link?.maxClicks) return `${formatCapUse(link.usedClicks, link.maxClicks)}. Bots do not count.`;
  if (link?.usedClicks) return `Clicks used under an earlier cap still count: ${link.usedClicks}.`;
  return "It expires after this many visits. Bots do not count.";
}

export function AccessFields({ form }: { form: FormState }) {
  const { draft, onChange, link } = form;
  const hadPassword = link?.hasPassword;
  // A typed password stays in view even if the saved one was removed elsewhere.
  const locked = draft.locked || draft.password !== "";
  const note =
    hadPassword && !locked ? "Saving removes the password." : "Visitors enter it before they are redirected.";

  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <TextField
        {...bind(form, "maxClicks")}
        label="Click cap"
        inputMode="numeric"
        autoComplete="off"
        placeholder="No cap"
        hint={capHint(link)}
      />
      <TextField
        {...bind(form, "fallbackUrl")}
        {...urlInput}
        label="Fallback destination"
        hint="Where visitors go before the start, after the expiry, and once the cap is used up."
      />
      <div className="sm:col-span-2">
        <Checkbox
          label="Use the fallback while the link is broken"
          note="If this server checks destinations, visitors go there for as long as this one fails."
          checked={draft.fallbackWhenBroken}
          onChange={(fallbackWhenBroken) => onChange({ fallbackWhenBroken })}
        />
      </div>
      <Checkbox
        label="Ask for a password"
        note={note}
        checked={locked}
        onChange={(checked) => onChange({ locked: checked, password: "" })}
      />
      {locked && (
        <TextField
          {...bind(form, "password")}
          label={hadPassword ? "New password" : "Link password"}
          type="password"
          autoComplete="new-password"
          hint={hadPassword ? "A password is set. Leave this empty to keep it." : "It is never shown again."}
        />
      )}
    </div>
  );
}
