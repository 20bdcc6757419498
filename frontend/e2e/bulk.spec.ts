import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, numbered, searchField, seedLinks } from "./support/links";
import { expectAccessible, rows, signUp } from "./support/steps";

const box = (page: Page, name: string) => page.getByRole("checkbox", { name: `Select ${name}` });

async function start(page: Page, count: number) {
  await signUp(page);
  await seedLinks(page, numbered(count));
  await page.reload();
}

test("a range is switched, tagged, drawn, trashed and brought back", async ({ page }) => {
  await start(page, 4);
  const place = await rows(page).first().boundingBox();
  await box(page, "n4-x").click();
  await box(page, "n2-x").click({ modifiers: ["Shift"] });
  await expect(page.getByText("3 selected")).toBeVisible();
  expect(await rows(page).first().boundingBox()).toEqual(place);

  await button(page, "Switch off").click();
  await expect(page.getByRole("switch", { checked: false })).toHaveCount(3);
  await expectAccessible(page);
  await button(page, "Switch on").click();
  await expect(page.getByRole("switch", { checked: true })).toHaveCount(4);

  await button(page, "Tag").click();
  await page.getByLabel("Tags to add").fill("spring");
  await expectAccessible(page);
  await button(page, "Apply").click();
  await expect(button(page, "Show links tagged spring")).toHaveCount(3);
  await expect(button(page, "Tag")).toBeFocused();

  await button(page, "QR codes").click();
  await page.getByLabel("Format").selectOption("PNG");
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await button(page, "Download ZIP").click();
  expect(await readFile(await (await download).path(), "latin1")).toMatch(/^PK.*n3-x\.png/s);

  await button(page, "Move to trash").click();
  await expect(rows(page)).toHaveText([/n1-x/]);
  await button(page, "Undo").click();
  await expect(rows(page)).toHaveCount(4);
});

test("the trash restores, and deletes only after asking", async ({ page }) => {
  await start(page, 3);
  await button(page, "Move n3-x to the trash").click();
  await expect(rows(page)).toHaveCount(2);
  await box(page, "this page").check();
  await button(page, "Move to trash").click();
  await expect(rows(page)).toHaveCount(0);

  await button(page, "Trash").click();
  await button(page, "Restore n1-x").click();
  await expect(rows(page)).toHaveCount(2);
  await box(page, "this page").check();
  await expectAccessible(page);
  await button(page, "Delete for good").click();
  const dialog = page.getByRole("dialog", { name: "Delete 2 links for good?" });
  await expect(dialog).toBeVisible();
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Delete for good" }).click();
  await expect(page.getByText("The trash is empty")).toBeVisible();
  await expect(page.getByRole("region", { name: "Your links" }).locator(":focus")).toBeVisible();
  await button(page, "All links").click();
  await expect(rows(page)).toHaveText([/n1-x/]);
});

test("a selection reaches beyond the page, but not into another search", async ({ page }) => {
  await start(page, 230);
  await box(page, "this page").check();
  await button(page, "Next").click();
  await box(page, "n205-x").check();
  await expect(page.getByText("26 selected")).toBeVisible();
  await button(page, "Select all 230").click();
  await button(page, "Switch off").click();
  await expect(page.getByText("230 links switched off")).toBeVisible();
  await searchField(page).fill("n17-x");
  await expect(rows(page)).toHaveCount(1);
  await expect(box(page, "n17-x")).not.toBeChecked();
});
