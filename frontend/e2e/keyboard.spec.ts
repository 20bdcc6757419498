import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, paste, searchField } from "./support/links";
import { expectAccessible, rows, shorten, signUp, urlField } from "./support/steps";

test("keys search, create and list themselves, except while typing", async ({ page }) => {
  await signUp(page);
  await page.keyboard.press("/");
  await expect(searchField(page)).toBeFocused();
  await page.keyboard.type("c/?");
  await expect(searchField(page)).toHaveValue("c/?");
  await page.keyboard.press("Escape");
  await expect(searchField(page)).toHaveValue("");
  await page.keyboard.press("Escape");
  await page.keyboard.press("c");
  await expect(urlField(page)).toBeFocused();
  await expect(urlField(page)).toHaveValue("");

  await page.keyboard.press("Tab");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Enable single-key shortcuts").uncheck();
  await page.keyboard.press("Escape");
  await expect(button(page, "Shorten")).toBeFocused();
  await page.keyboard.press("/");
  await expect(button(page, "Shorten")).toBeFocused();
});

test("keys and pasting lead back from another page", async ({ page }) => {
  const settings = page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Settings" });
  await signUp(page);
  await settings.click();
  await expect(urlField(page)).toBeHidden();
  await page.keyboard.press("/");
  await expect(searchField(page)).toBeFocused();

  await settings.click();
  await expect(urlField(page)).toBeHidden();
  await paste(page, "https://example.com/pasted");
  await expect(urlField(page)).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(rows(page)).toContainText(["example.com/pasted"]);
});

test("trashing is undone without a pointer", async ({ page }) => {
  await signUp(page);
  await shorten(page, "example.com");
  await rows(page).press("t");
  await expect(rows(page)).toHaveCount(0);
  await expect(button(page, "Undo")).toBeVisible();
  for (const key of ["F6", "Tab", "Tab"]) await page.keyboard.press(key);
  await expect(button(page, "Undo")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(rows(page)).toHaveCount(1);
});
