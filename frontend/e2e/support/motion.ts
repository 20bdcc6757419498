import type { BrowserContext } from "@playwright/test";

/** Switches off transitions, animations and the caret's blinking. Drawing them is a tenth of the tests' work. */
export async function stopMotion(context: BrowserContext) {
  await context.addInitScript(() => {
    // Unlike a <style>, this is allowed by the Content-Security-Policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`*, ::before, ::after {
      transition: none !important;
      animation: none !important;
      caret-animation: manual;
    }`);
    document.adoptedStyleSheets = [sheet];
  });
}
