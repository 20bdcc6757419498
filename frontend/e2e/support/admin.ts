import { type APIRequestContext, expect, type Page } from "@playwright/test";
import { test as base } from "./fixtures";
import { button } from "./links";
import { stopMotion } from "./motion";
import { removeRoutes } from "./routes";
import { clipboard, dialogOf, signUp } from "./steps";

/** If this were rendered as HTML, it would show an image and log an error that fails the test. */
export const markup = `<img src=x onerror="alert(1)"> & <b>bold</b>`;

type Fixtures = {
  /** The first account, ada, who is the admin. */
  admin: Page;
  /** A browser of its own, not signed in. */
  guest: Page;
  /** The same browser, signed in as grace, who is no admin. */
  member: Page;
};

export const test = base.extend<Fixtures>({
  async admin({ page }, provide) {
    await signUp(page);
    await provide(page);
  },
  async guest({ browser, linnet, browserErrors, admin: _first }, provide) {
    const context = await browser.newContext({ baseURL: linnet.url });
    browserErrors.watch(context);
    await stopMotion(context);
    await provide(await context.newPage());
    await removeRoutes(context);
    await context.close();
  },
  async member({ guest }, provide) {
    await signUp(guest, "grace");
    await provide(guest);
  },
});

export const listed = (page: Page, section: string) =>
  page.getByRole("region", { name: section, exact: true }).getByRole("listitem");

export async function openTab(page: Page, name: string) {
  await page.getByRole("navigation", { name: "Admin" }).getByRole("link", { name }).click();
}

/** Fills in the open dialog by its labels, and presses its button. */
export async function answer(page: Page, action: string, values: Record<string, string> = {}) {
  const dialog = dialogOf(page);
  for (const [name, value] of Object.entries(values)) await dialog.getByRole("textbox", { name }).fill(value);
  await dialog.getByRole("button", { name: action, exact: true }).click();
}

export async function manage(page: Page, username: string, name: string) {
  await button(page, `Manage ${username}`).click();
  await page.getByRole("menuitem", { name, exact: true }).click();
}

/** Copies the link that a dialog shows once, and closes it. */
export async function takeLink(page: Page): Promise<string> {
  await expect(button(page, "Copy link")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByText("Copied")).toBeAttached();
  await button(page, "Done").click();
  return clipboard(page);
}

export async function report(request: APIRequestContext, code: string, reason: string, comment = "") {
  await expect(await request.post(`/${code}+`, { form: { reason, comment } })).toBeOK();
}

export async function expectRedirects(request: APIRequestContext, code: string, redirects: boolean) {
  await expect
    .poll(async () => (await request.get(`/${code}`, { maxRedirects: 0 })).status() === 302)
    .toBe(redirects);
}
