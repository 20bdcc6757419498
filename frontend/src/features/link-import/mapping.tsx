import { Section } from "@/components/section";
import { Select } from "@/components/select";
import type { ImportOptions } from "@/lib/api/transfer-urls";
import { DateOptions } from "./date-options";
import type { FileSummary } from "./events";
import { assign, fieldOptions, isTime } from "./fields";

type Props = { summary: FileSummary; options: ImportOptions; onChange: (options: ImportOptions) => void };

/** How the file is read: what each column means, and how dates are spelled. */
export function Mapping({ summary, options, onChange }: Props) {
  const mapping = summary.columns.map(({ field = "" }, index) =>
    options.columns ? (options.columns[index] ?? "") : field,
  );
  // Any change would send all the columns, which the server takes for the answer.
  const locked = Boolean(summary.question) && !options.columns;
  const choices = fieldOptions(summary.fields);
  const columns = summary.columns.map(({ header, sample }, index) => ({
    index,
    sample,
    name: header || `Column ${index + 1}`,
  }));
  if (columns.length === 0) return null;

  return (
    <Section
      title="Columns"
      description={
        locked
          ? "You can change these after you have chosen above."
          : "What each one becomes. The preview follows your changes."
      }
    >
      <fieldset aria-label="Fields" disabled={locked} className="min-w-0 [&_select:disabled]:opacity-50">
        <ul className="grid gap-x-10 px-4 sm:px-6 md:grid-cols-2">
          {columns.map(({ index, name, sample }) => (
            <li key={index} className="flex min-w-0 items-center gap-3 border-t py-2">
              <div className="min-w-0 flex-1 *:truncate">
                <p className="font-medium" title={name}>
                  {name}
                </p>
                <p className="text-caption text-ink-subtle" title={sample}>
                  {sample || "Empty"}
                </p>
              </div>
              <div className={mapping[index] ? "w-40" : "w-40 text-ink-subtle"}>
                <Select
                  label={`Import ${name} as`}
                  value={mapping[index] ?? ""}
                  options={choices}
                  onChange={(field) => onChange({ ...options, columns: assign(mapping, index, field) })}
                />
              </div>
            </li>
          ))}
        </ul>
      </fieldset>
      {mapping.some(isTime) && (
        <DateOptions ambiguous={summary.ambiguousDates} options={options} onChange={onChange} />
      )}
    </Section>
  );
}
