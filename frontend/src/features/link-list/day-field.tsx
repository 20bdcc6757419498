import { useState } from "react";
import { TextField } from "@/components/text-field";
import { optionalDay } from "./list-search";

type Props = { label: string; value?: string; onChange: (day: string | undefined) => void };

/** A date field that reports a change only when the date is complete. */
export function DayField({ label, value = "", onChange }: Props) {
  const [typed, setTyped] = useState<string>();
  return (
    <TextField
      label={label}
      type="date"
      max="8999-12-31"
      value={typed ?? value}
      onChange={({ target }) => {
        setTyped(target.value);
        if (target.value === "" || optionalDay(target.value)) onChange(target.value || undefined);
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}
