import { RelativeTime } from "@/components/relative-time";
import type { Availability } from "@/lib/availability";

type Times = {
  createdAt: string;
  startsAt: string | null;
  expiresAt: string | null;
  trashedAt: string | null;
};

const week = 7 * 86_400_000;

function nextScheduledChange({ startsAt, expiresAt, trashedAt }: Times, availability: Availability) {
  if (trashedAt) return undefined;
  if (availability === "scheduled" && startsAt) return { verb: "Starts", at: startsAt };
  if (availability === "active" && expiresAt) return { verb: "Expires", at: expiresAt };
}

/** When the link starts or expires, or else when it was trashed or created. */
export function RowTime({
  link,
  availability,
  now,
}: {
  link: Times;
  availability: Availability;
  now: number;
}) {
  const upcoming = nextScheduledChange(link, availability);
  return (
    <p className="shrink-0 whitespace-nowrap text-caption text-ink-subtle max-sm:hidden lg:min-w-22 lg:text-end">
      {upcoming ? (
        <span className={Date.parse(upcoming.at) - now < week ? "text-warning" : undefined}>
          {upcoming.verb} <RelativeTime instant={upcoming.at} now={now} />
        </span>
      ) : (
        <>
          <span className="sr-only">{link.trashedAt ? "Trashed " : "Created "}</span>
          <RelativeTime instant={link.trashedAt ?? link.createdAt} now={now} />
        </>
      )}
    </p>
  );
}
