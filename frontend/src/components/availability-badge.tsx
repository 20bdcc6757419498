import type { Availability } from "@/lib/availability";
import { Badge } from "./badge";

const labels = { scheduled: "Scheduled", expired: "Expired", "used-up": "Used up" };

export function AvailabilityBadge({ availability }: { availability: Availability }) {
  if (availability === "active") return null;
  return <Badge tone={availability === "scheduled" ? "neutral" : "warning"}>{labels[availability]}</Badge>;
}
