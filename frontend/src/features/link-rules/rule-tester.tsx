import { useState } from "react";
import { Section, SectionBody } from "@/components/section";
import { SelectField } from "@/components/select-field";
import { TextField } from "@/components/text-field";
import { describeError } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";
import type { LinkDetails } from "@/lib/api/link-details";
import { usePreviewQuery } from "@/lib/api/use-preview-query";
import { displayUrl } from "@/lib/format";
import { dateTimeInput, toInstant } from "@/lib/time-fields";
import { useNow } from "@/lib/use-now";
import { findObstacle } from "./link-outcome";
import { countries } from "./options";
import { findEmptyCondition, type RuleDraft, toRuleInput } from "./rule-draft";
import { describeVisitor, devicePresets, toVisitorInput, type Visitor } from "./visitor";

const TryQuery = graphql(`
  query TryRules($rules: [RuleInput!]!, $visitor: VisitorInput!) {
    rulesTry(rules: $rules, visitor: $visitor) { index url userErrors { field message } }
  }
`);

const countryOptions = [{ value: "", label: "Unknown" }, ...countries];

function describeUserError({ field, message }: { field: string | null; message: string }): string {
  const index = field?.match(/^rules\.(\d+)/)?.[1];
  return index ? `Rule ${Number(index) + 1} is not ready to try. ${message}` : message;
}

type Props = { rules: RuleDraft[]; link: LinkDetails; recordsCountries: boolean };

export function RuleTester({ rules, link, recordsCountries }: Props) {
  const [visitor, setVisitor] = useState<Visitor>({ preset: "An iPhone", country: "", language: "", at: "" });
  const set = (changes: Partial<Visitor>) => setVisitor({ ...visitor, ...changes });
  const { data, error, current } = usePreviewQuery(TryQuery, {
    rules: rules.map(toRuleInput),
    visitor: toVisitorInput(visitor),
  });
  // Describe the visitor that the result was fetched for, not the one being edited.
  const [answered, setAnswered] = useState(visitor);
  if (current && answered !== visitor) setAnswered(visitor);
  const trial = data?.rulesTry;
  const empty = findEmptyCondition(rules);
  const userError = empty ? { field: `rules.${empty.index}`, message: empty.message } : trial?.userErrors[0];

  return (
    <Section
      title="Try it out"
      description="Uses the rules above, saved or not, and the link’s saved settings. No click is counted."
    >
      <SectionBody>
        <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
          <SelectField
            label="Visitor’s device"
            value={visitor.preset}
            options={devicePresets}
            onChange={(preset) => set({ preset })}
          />
          <SelectField
            label="Visitor’s country"
            value={visitor.country}
            options={countryOptions}
            hint={recordsCountries ? undefined : "On this server it is always unknown."}
            onChange={(country) => set({ country })}
          />
          <TextField
            label="Visitor’s language"
            placeholder="de-AT"
            autoComplete="off"
            autoCapitalize="none"
            value={visitor.language}
            onChange={(event) => set({ language: event.target.value })}
          />
          <TextField
            {...dateTimeInput}
            label="Time of the visit"
            hint="Empty means now."
            value={visitor.at}
            onChange={(event) => set({ at: event.target.value })}
          />
        </div>
        <p
          role="status"
          aria-label="Outcome"
          aria-busy={!current}
          className="wrap-anywhere mt-4 min-h-12 rounded-control bg-sunken px-4 py-3 text-lead"
        >
          {error && describeError(error)}
          {!error && userError && <span className="text-ink-muted">{describeUserError(userError)}</span>}
          {!error && trial && !userError && <Outcome link={link} visitor={answered} trial={trial} />}
        </p>
      </SectionBody>
    </Section>
  );
}

type OutcomeProps = {
  link: LinkDetails;
  visitor: Visitor;
  trial: { index: number | null; url: string | null };
};

function Outcome({ link, visitor, trial }: OutcomeProps) {
  const now = useNow();
  const at = toInstant(visitor.at);
  const obstacle = findObstacle(link, at ? Date.parse(at) : now);
  const split = link.variants.length > 0;
  const url = trial.url ?? (split ? "a variant of the split" : link.url);
  const urlIsFailing = split ? link.health.failingVariants.includes(url) : url === link.url;
  const why = trial.index === null ? "as no rule matches" : `by rule ${trial.index + 1}`;
  if (obstacle) {
    return (
      <>
        {describeVisitor(visitor)}{" "}
        {obstacle.url ? (
          <>
            goes to the fallback, <Url url={obstacle.url} />
          </>
        ) : (
          "sees a notice"
        )}
        , because {obstacle.cause}.
        <span className="block text-ink-muted">
          {" "}
          Otherwise it would go to {displayUrl(url)}, {why}.
        </span>
      </>
    );
  }
  if (link.broken && link.fallbackWhenBroken && link.fallbackUrl && urlIsFailing) {
    return (
      <>
        {describeVisitor(visitor)} goes to the fallback, <Url url={link.fallbackUrl} />, for as long as the
        link is broken.
      </>
    );
  }
  return (
    <>
      {describeVisitor(visitor)} {link.hasPassword && "is asked for the password, and then "}goes to{" "}
      <Url url={url} />, {why}.
      {link.forwardQuery && <span className="block text-ink-muted"> The visitor’s query is forwarded.</span>}
    </>
  );
}

function Url({ url }: { url: string }) {
  return <strong className="font-semibold">{displayUrl(url)}</strong>;
}
