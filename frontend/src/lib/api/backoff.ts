/** Milliseconds before a reconnection. Spread out, so that a restarted server is not met by every page at once. */
export function backoff(attempt: number, random = Math.random()): number {
  const ceiling = Math.min(500 * 2 ** attempt, 8_000);
  return (ceiling * (1 + random)) / 2;
}
