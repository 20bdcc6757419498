import { expect, type Page } from "@playwright/test";
import { button, numbered, seedLinks } from "./links";
import { rows, signUp } from "./steps";

export const box = (page: Page, name: string) => page.getByRole("checkbox", { name: `Select ${name}` });
export const toast = (page: Page, title: string) => page.getByRole("dialog", { name: title, exact: true });

/** Signs up, and shows a list of the links n1-x, n2-x and so on, with the last one on top. */
export async function startWithLinks(page: Page, count: number) {
  await signUp(page);
  await seedLinks(page, numbered(count));
  await page.reload();
  await expect(rows(page).first()).toBeVisible();
}

export async function chooseFromRowMenu(page: Page, code: string, name: string) {
  await button(page, `Actions for ${code}`).click();
  await page.getByRole("menuitem", { name, exact: true }).click();
}
