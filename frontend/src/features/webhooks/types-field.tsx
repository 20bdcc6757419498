import { useId } from "react";
import { useQuery } from "urql";
import { Checkbox } from "@/components/checkbox";
import { FieldMessage } from "@/components/field-message";
import { LoadingState } from "@/components/loading-state";
import { RadioGroup } from "@/components/radio-group";
import { graphql } from "@/lib/api/graphql";

const EventTypesQuery = graphql(`query EventTypes { eventTypes { name description } }`);

const modes = [
  {
    value: "all",
    label: "All changes to links",
    description: "Also types that are added later, but not clicks.",
  },
  { value: "chosen", label: "Chosen types", description: "Pick from the list, which also has clicks." },
] as const;

type Props = {
  /** Null for all that are not opt-in. */
  value: readonly string[] | null;
  error?: string;
  onChange: (types: string[] | null) => void;
};

export function TypesField({ value, error, onChange }: Props) {
  const noteId = useId();
  const [types, reload] = useQuery({ query: EventTypesQuery });
  return (
    <RadioGroup
      legend="What to send"
      options={modes}
      value={value ? "chosen" : "all"}
      onChange={(mode) => onChange(mode === "all" ? null : [])}
    >
      {value && !types.data && <LoadingState error={types.error} onRetry={reload} />}
      {value && types.data && (
        <div className="grid gap-x-6 gap-y-2.5 rounded-control border p-3 sm:grid-cols-2">
          {types.data.eventTypes.map(({ name, description }) => (
            <Checkbox
              key={name}
              label={name}
              note={description}
              checked={value.includes(name)}
              onChange={(on) => onChange(on ? [...value, name] : value.filter((each) => each !== name))}
            />
          ))}
        </div>
      )}
      {error && (
        <div tabIndex={-1} data-needs-attention className="outline-none">
          <FieldMessage id={noteId} error={error} />
        </div>
      )}
    </RadioGroup>
  );
}
