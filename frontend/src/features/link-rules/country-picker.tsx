import { useState } from "react";
import { Button } from "@/components/button";
import { Chip } from "@/components/chip";
import { SelectField } from "@/components/select-field";
import { countryName } from "@/lib/display-names";
import { countries } from "./options";

type Props = { value: string[]; error?: string; onChange: (countries: string[]) => void };

const options = [{ value: "", label: "Choose a country" }, ...countries];

/**
 * The list holds the latest country, and the chips the earlier ones. Adding one at each change would add all
 * that the arrow keys pass.
 */
export function CountryPicker({ value, error, onChange }: Props) {
  const [adding, setAdding] = useState(false);
  const latest = adding ? "" : (value.at(-1) ?? "");
  const earlier = latest ? value.slice(0, -1) : value;
  const offered = options.filter((option) => !earlier.includes(option.value));
  if (!offered.some((option) => option.value === latest)) offered.push({ value: latest, label: latest });

  function choose(code: string) {
    setAdding(code === "");
    onChange(code ? [...earlier, code] : earlier);
  }

  return (
    <div className="flex flex-col gap-2">
      <div className="flex items-start gap-2 sm:max-w-md">
        <SelectField label="Country" value={latest} options={offered} error={error} onChange={choose} />
        <Button
          className="mt-7"
          disabled={!latest}
          onClick={({ currentTarget }) => {
            currentTarget.parentElement?.querySelector("select")?.focus();
            setAdding(true);
          }}
        >
          Or another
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
