import { Gauge, Lock, type LucideIcon, Signpost } from "lucide-react";
import { formatCapUse, formatCount } from "@/lib/format";

type Props = {
  link: { hasPassword: boolean; maxClicks: number | null; usedClicks: number; rules: readonly unknown[] };
};

/** Icons for a link's password, click cap and rules. Renders nothing if it has none. */
export function AccessIndicators({ link: { hasPassword, maxClicks, usedClicks, rules } }: Props) {
  if (!hasPassword && maxClicks === null && rules.length === 0) return null;
  return (
    <p className="flex flex-wrap gap-x-3 text-caption text-ink-muted">
      {hasPassword && <Indicator icon={Lock} text="Password" />}
      {maxClicks !== null && <Indicator icon={Gauge} text={formatCapUse(usedClicks, maxClicks)} />}
      {rules.length > 0 && (
        <Indicator
          icon={Signpost}
          text={`${formatCount(rules.length)} ${rules.length === 1 ? "rule" : "rules"}`}
        />
      )}
    </p>
  );
}

function Indicator({ icon: Icon, text }: { icon: LucideIcon; text: string }) {
  return (
    <span className="flex items-center gap-1 whitespace-nowrap tabular-nums">
      <Icon className="size-3.5 text-ink-subtle" />
      {text}
    </span>
  );
}
