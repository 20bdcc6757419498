import { useState } from "react";
import { Button } from "@/components/button";
import { Chip } from "@/components/chip";
import { SelectField } from "@/components/select-field";
import { countryName } from "@/lib/display-names";
import { countries } from "./options";

type Props = { value: string[]; error?: string; onChange: (countries: string[]) => void };

const options = [{ value: "", label: "Choose a country" }, ...countries];

/**
 * The select shows the last country, and chips show the earlier ones. Adding a chip on every change would add each
 * country that the arrow keys pass over.
 */
export function CountryPicker({ value, error, onChange }: Props) {
  const [adding, setAdding] = useState(false);
  const latest = adding ? "" : (value.at(-1) ?? "");
  const earlier = latest ? value.slice(0, -1) : value;
  const available = options.filter((option) => !earlier.includes(option.value));
  if (!available.some((option) => option.value === latest)) available.push({ value: latest, label: latest });

  function choose(code: string) {
    setAdding(code === "");
    onChange(code ? [...earlier, code] : earlier);
  }

  return (
    <div className="flex flex-col gap-2">
      <div className="flex items-start gap-2 sm:max-w-md">
        <SelectField label="Country" value={latest} options={available} error={error} onChange={choose} />
        <Button
          className="mt-7"
          disabled={!latest}
          onClick={({ currentTarget }) => {
            currentTarget.parentElement?.querySelector("select")?.focus();
            setAdding(true);
          }}
        >
          Add another
        </Button>
      </div>
      {earlier.length > 0 && (
        <div className="flex flex-wrap gap-1.5 *:ring *:ring-line">
          {earlier.map((code) => (
            <Chip
              key={code}
              removeLabel={`Remove ${countryName(code)}`}
              onRemove={() => onChange(value.filter((other) => other !== code))}
            >
              {countryName(code)}
            </Chip>
          ))}
        </div>
      )}
    </div>
  );
}
