import type { ComponentProps } from "react";
import { TextField } from "@/components/text-field";
import { displayUrl } from "@/lib/format";
import type { DraftField } from "./draft";

type Binding = Pick<ComponentProps<typeof TextField>, "name" | "value" | "error" | "onChange">;

type Props = { bind: (field: DraftField) => Binding; publicUrl: string };

const timeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");

export function LinkOptions({ bind, publicUrl }: Props) {
  const alias = bind("alias");
  return (
    <div className="grid gap-4 py-2 md:grid-cols-3">
      <TextField
        {...alias}
        label="Alias"
        placeholder="spring-sale"
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        hint={
          alias.value ? `${displayUrl(publicUrl)}/${alias.value}` : "Leave it empty for a generated code."
        }
      />
      <TextField
        {...bind("title")}
        label="Title"
        dir="auto"
        autoComplete="off"
        hint="A name to know it by."
      />
      <TextField
        {...bind("expiresAt")}
        label="Expires"
        type="datetime-local"
        // Without a limit the year takes six digits, which RFC 3339 cannot hold.
        max="9999-12-30T23:59"
        hint={`In your time zone, ${timeZone}.`}
      />
    </div>
  );
}
