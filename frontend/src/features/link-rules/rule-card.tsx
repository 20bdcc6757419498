import { ArrowDown, ArrowUp, Plus, Trash2, X } from "lucide-react";
import { useId, useRef } from "react";
import { flushSync } from "react-dom";
import { Badge } from "@/components/badge";
import { Button, IconButton } from "@/components/button";
import { ClickCount } from "@/components/click-count";
import { urlInput } from "@/components/input-props";
import { Notice } from "@/components/notice";
import { TextField } from "@/components/text-field";
import { ConditionFields, type RuleProps } from "./condition-fields";
import { type Condition, conditions, withoutCondition } from "./rule-draft";

type Props = RuleProps & {
  number: number;
  last: boolean;
  /** Whether it differs from the saved rule in its position. */
  unsaved: boolean;
  /** Those of the saved rule in its position, once they have loaded. */
  clicks?: number;
  onMove: (by: -1 | 1, button: HTMLElement) => void;
  onRemove: (button: HTMLElement) => void;
};

export function RuleCard({ number, last, unsaved, clicks, onMove, onRemove, ...props }: Props) {
  const { rule, path, errors, onChange } = props;
  const id = useId();
  const card = useRef<HTMLFieldSetElement>(null);
  const shown = conditions.filter((condition) => rule.shown.includes(condition.id));
  const available = conditions.filter((condition) => !shown.includes(condition));

  /** Swaps a condition's Add button for its fields, or back, and moves the focus with it. */
  function toggle(condition: Condition) {
    const next = shown.includes(condition)
      ? withoutCondition(rule, condition)
      : { ...rule, shown: [...rule.shown, condition.id] };
    flushSync(() => onChange(next));
    const mark = `[data-condition=${condition.id}]`;
    card.current?.querySelector<HTMLElement>(`button${mark}, ${mark} :is(button, input, select)`)?.focus();
  }

  // Not `disabled`, which would drop the focus when a rule arrives at either end.
  const moveButton = (by: -1 | 1, atEnd: boolean) => (
    <IconButton
      icon={by < 0 ? ArrowUp : ArrowDown}
      label={`Move rule ${number} ${by < 0 ? "up" : "down"}`}
      aria-disabled={atEnd}
      className="aria-disabled:opacity-40"
      onClick={(event) => atEnd || onMove(by, event.currentTarget)}
    />
  );

  return (
    <fieldset
      ref={card}
      aria-labelledby={id}
      className="flex min-w-0 flex-col gap-4 rounded-card border bg-canvas p-3 sm:p-4"
    >
      <div className="-my-1 flex items-center">
        <div className="me-auto flex items-center gap-2">
          <h3 id={id} className="font-semibold">
            Rule {number}
          </h3>
          {unsaved && <Badge tone="warning">Not saved</Badge>}
          {!unsaved && clicks !== undefined && <ClickCount clicks={clicks} />}
        </div>
        {moveButton(-1, number === 1)}
        {moveButton(1, last)}
        <IconButton
          icon={Trash2}
          label={`Remove rule ${number}`}
          onClick={(event) => onRemove(event.currentTarget)}
        />
      </div>
      {errors[path] && <Notice tone="danger">{errors[path]}</Notice>}
      {shown.map((condition) => (
        <div key={condition.id} data-condition={condition.id} className="relative">
          <ConditionFields {...props} condition={condition} />
          <div className="absolute end-0 -top-2 flex">
            <IconButton
              icon={X}
              label={`Remove condition: ${condition.label}`}
              onClick={() => toggle(condition)}
            />
          </div>
        </div>
      ))}
      {available.length > 0 && (
        <div className="flex flex-wrap items-center gap-1.5">
          <span className="me-1 text-ink-muted">{shown.length > 0 ? "And by" : "Choose visitors by"}</span>
          {available.map((condition) => (
            <Button
              key={condition.id}
              size="small"
              data-condition={condition.id}
              aria-label={`Add condition: ${condition.label}`}
              onClick={() => toggle(condition)}
            >
              <Plus className="size-3.5 text-ink-subtle" />
              {condition.label}
            </Button>
          ))}
        </div>
      )}
      <TextField
        {...urlInput}
        label="Send them to"
        placeholder="https://example.com/for-them"
        value={rule.url}
        error={errors[`${path}.url`]}
        onChange={(event) => onChange({ ...rule, url: event.target.value })}
      />
    </fieldset>
  );
}
