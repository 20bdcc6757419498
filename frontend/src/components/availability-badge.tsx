import type { Phase } from "@/lib/availability";
import { Badge } from "./badge";

const labels = { scheduled: "Scheduled", expired: "Expired", "used-up": "Used up" };

export function PhaseBadge({ phase }: { phase: Phase }) {
  if (phase === "running") return null;
  return <Badge tone={phase === "scheduled" ? "neutral" : "warning"}>{labels[phase]}</Badge>;
}
