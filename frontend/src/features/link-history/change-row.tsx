import { classNames } from "@/lib/class-names";
import { formatDateTime } from "@/lib/format";
import { describeRules } from "@/lib/rules";
import { describeCard } from "@/lib/social-card";
import { describeVariants } from "@/lib/variants";
import type { Change } from "./revert-changes";

const labels: Record<string, string> = {
  url: "Destination",
  title: "Title",
  notes: "Notes",
  externalId: "External id",
  tags: "Tags",
  expiresAt: "Expires",
  startsAt: "Starts",
  fallbackUrl: "Fallback",
  fallbackWhenBroken: "Fallback while broken",
  neverFetch: "Never fetch",
  socialCard: "Social card",
  maxClicks: "Click cap",
  password: "Password",
  forwardQuery: "Forward query",
  rules: "Rules",
  variants: "Split",
  redirectStatus: "Redirect",
  enabled: "Enabled",
  archived: "Archived",
  code: "Primary code",
  channels: "Channels",
  channel: "Channel",
  codes: "Codes",
  workspace: "Workspace",
};

const switches = ["enabled", "forwardQuery", "fallbackWhenBroken", "neverFetch"];

function readable(field: string, value: string): string {
  if (field === "expiresAt" || field === "startsAt") return formatDateTime(value);
  if (switches.includes(field)) return value === "true" ? "On" : "Off";
  if (field === "archived") return value === "true" ? "Yes" : "No";
  return value;
}

export function ChangeRow(change: Change) {
  const { field } = change;
  return (
    <div className="flex flex-col gap-x-3 sm:flex-row">
      <dt className="shrink-0 text-ink-subtle sm:w-28">{labels[field] ?? field}</dt>
      <dd className="wrap-anywhere flex min-w-0 flex-wrap gap-x-2">
        {field === "password" ? describePassword(change) : <Difference {...change} />}
      </dd>
    </div>
  );
}

function describePassword({ before, after }: Change): string {
  if (!after) return "Removed";
  return before ? "Changed" : "Set";
}

/** The fields that have parts. Each part that changed takes a line, and is not cut short. */
const describeParts: Record<string, (value: string, other: string | null) => string> = {
  rules: describeRules,
  socialCard: describeCard,
  variants: describeVariants,
};

function Difference({ field, before, after }: Change) {
  const parts = describeParts[field];
  const describe = parts ?? ((value: string) => readable(field, value));
  const shape = parts ? "w-full whitespace-pre-line" : "line-clamp-3";
  const whole = (value: string | null) => (value && !parts ? value : undefined);
  return (
    <>
      {before && (
        <del title={whole(before)} className={classNames(shape, "text-ink-subtle")}>
          <span className="sr-only">from </span>
          <bdi>{describe(before, after)}</bdi>
          <span className="sr-only"> to </span>
        </del>
      )}
      <bdi title={whole(after)} className={shape}>
        {after ? describe(after, before) : <i>None</i>}
      </bdi>
    </>
  );
}
