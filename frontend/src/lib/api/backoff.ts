/** Milliseconds to wait before reconnecting. Jitter keeps all pages from hitting a restarted server at once. */
export function backoff(attempt: number, random = Math.random()): number {
  const ceiling = Math.min(500 * 2 ** attempt, 8_000);
  return (ceiling * (1 + random)) / 2;
}
