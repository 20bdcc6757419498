const webUrl = /https?:\/\/\S/i;
const startsWithUrl = /^\s*([a-z][a-z\d+.-]*:\S|[^\s/]+\.\p{L}{2,}([/:?#\t]|\s*$))/imu;

/** True if the text has a web URL, or a line that starts with a scheme or a host. The server decides if it is valid. */
export function looksLikeUrl(text: string): boolean {
  return webUrl.test(text) || startsWithUrl.test(text);
}
