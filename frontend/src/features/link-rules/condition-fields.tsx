import { literalInput } from "@/components/input-props";
import { Notice } from "@/components/notice";
import { SelectField } from "@/components/select-field";
import { TextField } from "@/components/text-field";
import { ToggleChips } from "@/components/toggle-chips";
import { languageName } from "@/lib/display-names";
import { dayName } from "@/lib/rules";
import { dateTimeInput, zoneHint } from "@/lib/time-fields";
import { CountryPicker } from "./country-picker";
import { devices, systems, weekdays, zonesWith } from "./options";
import { type Condition, type RuleDraft, splitLanguages } from "./rule-draft";

export type RuleProps = {
  rule: RuleDraft;
  /** The rule's path in the server's user errors, such as `rules.0`. */
  path: string;
  errors: Partial<Record<string, string>>;
  recordsCountries: boolean;
  onChange: (rule: RuleDraft) => void;
};

export function ConditionFields({ condition, ...props }: RuleProps & { condition: Condition }) {
  const { rule, path, errors, recordsCountries, onChange } = props;
  const bind = <Field extends keyof RuleDraft>(field: Field) => ({
    value: rule[field],
    error: errors[`${path}.${field}`],
    onChange: (value: RuleDraft[Field]) => onChange({ ...rule, [field]: value }),
  });
  const text = (field: "languages" | "from" | "until" | "dailyFrom" | "dailyUntil") => ({
    ...bind(field),
    name: `${path}.${field}`,
    onChange: ({ target }: { target: { value: string } }) => bind(field).onChange(target.value),
  });

  const toggles = (field: "devices" | "systems" | "weekdays") => {
    const { value, error, onChange } = bind(field);
    const onToggle = (name: string) =>
      onChange(value.includes(name) ? value.filter((other) => other !== name) : [...value, name]);
    return { pressed: value, error, onToggle };
  };

  switch (condition.id) {
    case "device":
      return <ToggleChips {...toggles("devices")} label="Device" names={devices} />;
    case "system":
      return <ToggleChips {...toggles("systems")} label="System" names={systems} />;
    case "language":
      return (
        <TextField
          {...text("languages")}
          label="Language"
          placeholder="de, pt-BR"
          {...literalInput}
          hint={
            splitLanguages(rule.languages).map(languageName).join(", ") ||
            "The first language of the visitor’s browser. de also matches de-AT."
          }
        />
      );
    case "country":
      return (
        <div className="flex flex-col gap-2">
          <CountryPicker {...bind("countries")} />
          {!recordsCountries && (
            <Notice tone="warning">
              This server does not know visitors’ countries, so this rule matches nobody. An admin can turn on
              the built-in countries under Admin.
            </Notice>
          )}
        </div>
      );
    case "dates":
      return (
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField {...text("from")} {...dateTimeInput} label="From" hint={zoneHint} />
          <TextField {...text("until")} {...dateTimeInput} label="Until" />
        </div>
      );
    case "week":
      return (
        <div className="flex flex-col gap-3">
          <ToggleChips
            {...toggles("weekdays")}
            label="Days"
            names={weekdays}
            textOf={(day) => dayName(day).slice(0, 3)}
          />
          <div className="grid gap-3 sm:grid-cols-3">
            <TextField {...text("dailyFrom")} type="time" label="Daily from" />
            <TextField
              {...text("dailyUntil")}
              type="time"
              label="Daily until"
              hint={
                rule.dailyUntil && rule.dailyUntil < rule.dailyFrom ? "It runs over midnight." : undefined
              }
            />
            <SelectField {...bind("timeZone")} label="Time zone" options={zonesWith(rule.timeZone)} />
          </div>
        </div>
      );
  }
}
