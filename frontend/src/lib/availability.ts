type Timed = {
  startsAt: string | null;
  expiresAt: string | null;
  maxClicks: number | null;
  usedClicks: number;
  status: string;
};

export type Phase = "scheduled" | "running" | "expired" | "used-up";

/** Where a link stands in its life. The clock is asked too, as a status is only as new as its answer. */
export function phaseOf(link: Timed, now: number): Phase {
  if (link.expiresAt !== null && Date.parse(link.expiresAt) <= now) return "expired";
  if (link.maxClicks !== null && link.usedClicks >= link.maxClicks) return "used-up";
  if (link.status === "EXPIRED") return "expired";
  return link.startsAt !== null && Date.parse(link.startsAt) > now ? "scheduled" : "running";
}
