type LinkSchedule = {
  startsAt: string | null;
  expiresAt: string | null;
  maxClicks: number | null;
  usedClicks: number;
  status: string;
};

export type Availability = "scheduled" | "active" | "expired" | "used-up";

/** Whether a link is scheduled, active, expired or used up. Checks the time too, as `status` may be stale. */
export function getAvailability(link: LinkSchedule, now: number): Availability {
  if (link.expiresAt !== null && Date.parse(link.expiresAt) <= now) return "expired";
  if (link.maxClicks !== null && link.usedClicks >= link.maxClicks) return "used-up";
  if (link.status === "EXPIRED") return "expired";
  return link.startsAt !== null && Date.parse(link.startsAt) > now ? "scheduled" : "active";
}
