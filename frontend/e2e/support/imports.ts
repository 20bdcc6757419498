import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page } from "@playwright/test";
import { signUp } from "./steps";

export async function openImport(page: Page) {
  await signUp(page);
  await page.getByRole("link", { name: "Import from another shortener" }).click();
  await expect(page.getByText("Drop a file here")).toBeVisible();
}

export async function chooseFile(page: Page, content: string | Buffer, name = "links.csv") {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a file" }).click();
  await (await chooser).setFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });
}

/** Waits for the counts of new, already there, conflict and invalid. */
export async function expectCounts(page: Page, ...counts: [number, number, number, number]) {
  await expect(page.getByRole("button", { name: /^(New|Already there|Conflict|Invalid) / })).toHaveText(
    counts.map((count) => new RegExp(` ${count.toLocaleString("en-US")}$`)),
  );
}

export async function confirmImport(page: Page) {
  await page.getByRole("button", { name: /^Import \d/ }).click();
  await expect(page.getByRole("heading", { name: "Import finished" })).toBeVisible();
}

export async function downloadText(control: Locator) {
  const download = control.page().waitForEvent("download");
  await control.click();
  return readFile(await (await download).path(), "utf8");
}

/** Double-clicks so that the page has changed, and shows `changed`, before the second click. */
export async function doubleClickSlowly(control: Locator, changed: Locator) {
  const { mouse } = control.page();
  await control.click();
  await expect(changed).toBeVisible();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}
