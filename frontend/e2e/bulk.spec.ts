import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, locationOf, searchField } from "./support/links";
import { box, chooseFromRowMenu, startWithLinks, toast } from "./support/list";
import { expectAccessible, rows } from "./support/steps";

test("a range is switched, tagged, drawn, trashed and brought back", async ({ page }) => {
  await startWithLinks(page, 4);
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
  await expect(toast(page, "3 links moved to the trash")).toContainText("n4-x, n3-x and n2-x");
  await button(page, "Undo").click();
  await expect(rows(page)).toHaveCount(4);
});

test("the trash restores, and deletes only after asking", async ({ page }) => {
  await startWithLinks(page, 3);
  await chooseFromRowMenu(page, "n3-x", "Move to trash");
  await expect(rows(page)).toHaveCount(2);
  await box(page, "this page").check();
  await button(page, "Move to trash").click();
  await expect(toast(page, "2 links moved to the trash")).toBeVisible();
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
  await button(page, "Links").click();
  await expect(rows(page)).toHaveText([/n1-x/]);
});

test("archived links leave the list, keep redirecting, are found, and come back", async ({
  page,
  request,
}) => {
  await startWithLinks(page, 4);
  await box(page, "n3-x").click();
  await box(page, "n1-x").click({ modifiers: ["Shift"] });
  await button(page, "Archive").click();
  await expect(rows(page)).toHaveText([/n4-x/]);
  await expect(page.getByText("1 link", { exact: true })).toBeVisible();
  expect(await locationOf(request, "/n1-x")).toBe("https://example.com/0");

  await searchField(page).fill("example");
  await expect(button(page, "Show 3 more in the archive")).toBeVisible();
  await searchField(page).fill("n2-x");
  await expect(page.getByText("Only archived links match")).toBeVisible();
  await button(page, "Show archived links").click();
  await expect(page).toHaveURL("/app/?q=n2-x&view=archived");
  await button(page, "Unarchive n2-x").click();
  await expect(page.getByText("No archived links match")).toBeVisible();
  await toast(page, "n2-x unarchived").getByRole("button", { name: "Undo" }).click();
  await expect(rows(page)).toHaveText([/n2-x/]);

  await searchField(page).fill("");
  await box(page, "n1-x").check();
  await button(page, "Select all 3").click();
  await expect(page.getByText("3 selected")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Unarchive").click();
  await expect(page.getByText("Nothing is archived")).toBeVisible();
  await button(page, "Links").click();
  await expect(rows(page)).toHaveCount(4);
});

test("a selection reaches beyond the page, but not into another search", async ({ page }) => {
  await startWithLinks(page, 230);
  await box(page, "this page").check();
  await button(page, "Next").click();
  await box(page, "n205-x").check();
  await expect(page.getByText("26 selected")).toBeVisible();
  await button(page, "Select all 230").click();
  await expect(page.getByText("230 selected")).toBeVisible();
  await button(page, "Switch off").click();
  await expect(page.getByText("230 links switched off")).toBeVisible();
  await searchField(page).fill("n17-x");
  await expect(rows(page)).toHaveCount(1);
  await expect(box(page, "n17-x")).not.toBeChecked();
});
