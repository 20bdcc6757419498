import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { ListForm } from "@/components/list-form";
import { focusSection } from "@/components/section";
import { UnsavedText } from "@/components/unsaved-text";
import type { LinkDetails } from "@/lib/api/link-details";
import { useLinkEdits } from "@/lib/api/use-link-edits";
import { describeRules } from "@/lib/rules";
import { validateDateInputs } from "@/lib/time-fields";
import { useWorkspace } from "@/lib/workspace";
import { EverybodyElse } from "./everybody-else";
import { RuleCard } from "./rule-card";
import { useRuleClicks } from "./rule-clicks";
import {
  errorPaths,
  findEmptyCondition,
  newDraft,
  type RuleDraft,
  rulesModel,
  toRulesJson,
} from "./rule-draft";
import { RuleList } from "./rule-list";
import { RuleTester } from "./rule-tester";

const maxRules = 50;
const describe = ({ rules }: { rules: RuleDraft[] }) => describeRules(toRulesJson(rules));

type Props = { link: LinkDetails; userId: string; recordsCountries: boolean };

export function LinkRules({ link, userId, recordsCountries }: Props) {
  const { canEdit } = useWorkspace();
  const list = useRef<HTMLDivElement>(null);
  const edits = useLinkEdits({ form: "rules", userId, link }, rulesModel);
  const { saved, unsaved, errors, setErrors } = edits;
  const { rules } = edits.values;
  const clicks = useRuleClicks(link);
  const [moved, setMoved] = useState("");
  const edit = (next: RuleDraft[]) => edits.edit({ rules: next });

  /** Errors are keyed by a rule's index, so reordering clears them. */
  function rearrange(next: RuleDraft[]) {
    flushSync(() => {
      edit(next);
      setErrors({});
    });
  }

  function add() {
    rearrange([...rules, newDraft()]);
    list.current?.lastElementChild?.querySelector<HTMLElement>("[data-condition]")?.focus();
  }

  function move(rule: RuleDraft, to: number, button: HTMLElement) {
    const next = rules.filter((other) => other !== rule);
    next.splice(to, 0, rule);
    rearrange(next);
    // An element that is moved loses the focus.
    button.focus();
    setMoved(`Moved to position ${to + 1} of ${rules.length}`);
  }

  async function save(form: HTMLFormElement) {
    const dateErrors = validateDateInputs(form);
    if (dateErrors) return setErrors(dateErrors);
    const empty = findEmptyCondition(rules);
    if (empty) {
      const { index, condition, message } = empty;
      setErrors({ [`rules.${index}.${condition.fields[0]}`]: message });
      const controls = `[data-condition=${condition.id}] :is(button, input, select)`;
      return list.current?.children[index]?.querySelector<HTMLElement>(controls)?.focus();
    }
    if (!(await edits.save(errorPaths(rules.length)))) return;
    // Saving may remount the rule that holds the focus, so move the focus to the section.
    if (list.current?.contains(document.activeElement)) focusSection(form);
  }

  if (!canEdit) {
    return (
      <div className="flex flex-col gap-6">
        {unsaved && (
          <UnsavedText entries={[["Rules", describe(edits.values) || "None"]]} onDiscard={edits.discard} />
        )}
        <RuleList rules={saved.rules} link={link} clicks={clicks} />
        {saved.rules.length > 0 && (
          <RuleTester rules={saved.rules} link={link} recordsCountries={recordsCountries} />
        )}
      </div>
    );
  }
  return (
    <div className="flex flex-col gap-6">
      <ListForm
        title="Rules"
        description={
          "Send some visitors elsewhere, by device, language, country or time. " +
          "The first matching rule is used."
        }
        edits={edits}
        describe={describe}
        rowsRef={list}
        addLabel="Add a rule"
        canAdd={rules.length < maxRules}
        onAdd={add}
        hint={<EverybodyElse link={link} hasRules={rules.length > 0} />}
        saveLabel="Save rules"
        onSave={save}
      >
        {rules.map((rule, index) => (
          <RuleCard
            key={rule.key}
            rule={rule}
            number={index + 1}
            last={index === rules.length - 1}
            unsaved={toRulesJson([rule]) !== toRulesJson(saved.rules.slice(index, index + 1))}
            clicks={clicks[index]}
            path={`rules.${index}`}
            errors={errors}
            recordsCountries={recordsCountries}
            onChange={(next) => edit(rules.map((other) => (other === rule ? next : other)))}
            onMove={(by, button) => move(rule, index + by, button)}
            onRemove={(button) => {
              focusSection(button);
              rearrange(rules.filter((other) => other !== rule));
            }}
          />
        ))}
      </ListForm>
      <p aria-live="polite" className="sr-only">
        {moved}
      </p>
      {rules.length > 0 && <RuleTester rules={rules} link={link} recordsCountries={recordsCountries} />}
    </div>
  );
}
