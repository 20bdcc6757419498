import type { LinkDetails } from "@/lib/api/link-details";
import { getAvailability } from "@/lib/availability";

export type LinkState = Pick<
  LinkDetails,
  "status" | "enabled" | "startsAt" | "expiresAt" | "maxClicks" | "usedClicks" | "fallbackUrl"
>;

const unavailable = {
  scheduled: "the link has not started",
  expired: "the link has expired",
  "used-up": "the link’s click cap is used up",
};

/** What stops a visit at that time before any rule is read, in the order in which the server checks. */
export function findObstacle(link: LinkState, at: number): { cause: string; url: string | null } | undefined {
  if (link.status === "BLOCKED") return { cause: "the link is blocked", url: null };
  if (link.status === "TRASHED") return { cause: "the link is in the trash", url: null };
  if (!link.enabled) return { cause: "the link is off", url: null };
  if (link.status === "DISABLED") return { cause: "the link’s domain is retired", url: null };
  // The status is about the present, and the visit may be at another time.
  const availability = getAvailability({ ...link, status: "ACTIVE" }, at);
  return availability === "active" ? undefined : { cause: unavailable[availability], url: link.fallbackUrl };
}
