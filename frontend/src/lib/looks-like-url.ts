/** True if a line starts with a scheme or a host. The server decides whether it is a valid destination. */
export function looksLikeUrl(text: string): boolean {
  return /^\s*([a-z][a-z\d+.-]*:\S|[^\s/]+\.\p{L}{2,}([/:?#]|\s*$))/imu.test(text);
}
