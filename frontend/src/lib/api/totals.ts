type Totals = { clicks: number; botClicks?: number; resetAt: string | null };

const resetTime = ({ resetAt }: Totals) => (resetAt ? Date.parse(resetAt) : 0);
const sum = ({ clicks, botClicks = 0 }: Totals) => clicks + botClicks;

export function wasResetSince(loaded: Totals, live: Totals): boolean {
  return resetTime(live) > resetTime(loaded);
}

/** Between resets totals only grow, so the later reset wins, and then the larger count. */
export function newerTotals<Kind extends Totals>(loaded: Kind, live: Kind | undefined): Kind {
  if (!live || wasResetSince(live, loaded)) return loaded;
  return wasResetSince(loaded, live) || sum(live) >= sum(loaded) ? live : loaded;
}
