import { useId } from "react";
import { Section, SectionBody } from "@/components/section";
import { classNames } from "@/lib/class-names";
import { findChoice } from "./choices";
import type { Question } from "./events";
import { Redirect } from "./redirect";

const title = "How should this file be read?";

type Props = { question: Question; mapping?: string[]; onChoose: (mapping: string[]) => void };

export function QuestionSection({ question: { message, choices }, mapping, onChoose }: Props) {
  const name = useId();
  const chosen = findChoice(choices, mapping);
  return (
    <Section title={title} description={<span className="wrap-anywhere">{message}</span>}>
      <SectionBody>
        <fieldset aria-label={title} className="flex min-w-0 flex-col gap-2">
          {choices.map((choice) => (
            <label
              key={choice.columns.join()}
              className={classNames(
                "flex cursor-pointer gap-3 rounded-control border px-3.5 py-2.5 hover:bg-sunken",
                "has-checked:border-accent",
              )}
            >
              <input
                type="radio"
                name={name}
                checked={choice === chosen}
                className="mt-0.5 size-4 shrink-0 accent-accent"
                onChange={() => onChoose(choice.columns)}
              />
              <span className="flex min-w-0 flex-col gap-1">
                <span className="wrap-anywhere font-semibold">{choice.label}</span>{" "}
                <Redirect from={choice.from} to={choice.to} />
              </span>
            </label>
          ))}
        </fieldset>
      </SectionBody>
    </Section>
  );
}
