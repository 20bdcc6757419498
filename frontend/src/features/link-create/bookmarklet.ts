/** Opens the app with the current page in the form. Nothing is made until the person presses Enter. */
export function bookmarklet(appUrl: string): string {
  const query = "new URLSearchParams({url:location.href,title:document.title})";
  // A browser percent-decodes a javascript: address before it runs it.
  const app = JSON.stringify(`${appUrl}?`).replaceAll("%", "%25");
  return `javascript:void(window.open(${app}+${query},"_blank","noopener"))`;
}
