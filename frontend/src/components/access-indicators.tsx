import { Gauge, Lock, type LucideIcon, Signpost, Split } from "lucide-react";
import { classNames } from "@/lib/class-names";
import { formatCapUse, formatCountOf } from "@/lib/format";

type Props = {
  link: {
    hasPassword: boolean;
    maxClicks: number | null;
    usedClicks: number;
    rules: readonly unknown[];
    variants: readonly unknown[];
  };
  /** Shows only the icons, with their texts as tooltips. */
  compact?: boolean;
};

/** Icons for a link's password, click cap, rules and split. Renders nothing if it has none. */
export function AccessIndicators({ link, compact }: Props) {
  const { hasPassword, maxClicks, usedClicks, rules, variants } = link;
  if (!hasPassword && maxClicks === null && rules.length + variants.length === 0) return null;
  return (
    <p className={classNames("flex flex-wrap text-caption text-ink-muted", compact ? "gap-x-2" : "gap-x-3")}>
      {hasPassword && <Indicator compact={compact} icon={Lock} text="Password" />}
      {maxClicks !== null && (
        <Indicator compact={compact} icon={Gauge} text={formatCapUse(usedClicks, maxClicks)} />
      )}
      {rules.length > 0 && (
        <Indicator compact={compact} icon={Signpost} text={formatCountOf(rules.length, "rule")} />
      )}
      {variants.length > 0 && <Indicator compact={compact} icon={Split} text="Split" />}
    </p>
  );
}

function Indicator({ icon: Icon, text, compact }: { icon: LucideIcon; text: string; compact?: boolean }) {
  return (
    <span
      title={compact ? text : undefined}
      className="flex items-center gap-1 whitespace-nowrap tabular-nums"
    >
      <Icon className="size-3.5 text-ink-subtle" />
      <span className={compact ? "sr-only" : undefined}>{text}</span>
    </span>
  );
}
