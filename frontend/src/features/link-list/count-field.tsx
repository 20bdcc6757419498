import { useState } from "react";
import { TextField } from "@/components/text-field";
import { optionalCount } from "./list-search";

type Props = { label: string; value?: number; onChange: (count: number | undefined) => void };

/** A field for a whole number, which reports a change only when it holds one or is empty. */
export function CountField({ label, value, onChange }: Props) {
  const [typed, setTyped] = useState<string>();
  const invalid = typed && optionalCount(typed) === undefined;
  return (
    <TextField
      label={label}
      inputMode="numeric"
      autoComplete="off"
      placeholder="Any"
      value={typed ?? value ?? ""}
      error={invalid ? "Enter a whole number." : undefined}
      onChange={({ target }) => {
        const text = target.value.trim();
        setTyped(text);
        if (text === "" || optionalCount(text) !== undefined) onChange(optionalCount(text));
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}
