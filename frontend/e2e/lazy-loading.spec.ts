import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { button } from "./support/links";
import { expectAccessible, rows, shorten, signUp, urlField } from "./support/steps";

const scripts = "**/assets/*.js";
const failure = (page: Page) => page.getByRole("alert").filter({ hasText: "could not be" });

test.beforeEach(async ({ page, browserErrors }) => {
  browserErrors.allow(/Failed to load resource/);
  await signUp(page);
  await shorten(page, "https://example.com/kept");
  await urlField(page).fill("https://example.com/draft");
});

test("a script that fails to load leaves the screen as it is, and is fetched again", async ({ page }) => {
  let loads = 0;
  page.on("load", () => loads++);

  await page.route(scripts, (route) => route.abort());
  await button(page, "Export").click();
  await expect(failure(page)).toContainText("Check your connection");
  await expect(rows(page)).toHaveCount(1);
  await expectAccessible(page);
  await page.unroute(scripts);
  await button(page, "Try again").click();
  await expect(page.getByRole("dialog", { name: "Export" })).toBeVisible();
  await page.keyboard.press("Escape");

  const mainTabs = page.getByRole("navigation", { name: "Main" });
  await page.route(scripts, (route) => route.abort());
  await mainTabs.getByRole("link", { name: "Settings" }).click();
  await expect(failure(page)).toContainText("Check your connection");
  await page.unroute(scripts);
  await button(page, "Try again").click();
  await expect(page).toHaveTitle(/Settings/);
  await mainTabs.getByRole("link", { name: "Links" }).click();
  await expect(urlField(page)).toHaveValue("https://example.com/draft");
  expect(loads, "reloads").toBe(0);
});

test("after an upgrade has removed a script, a reload is offered, and keeps the draft", async ({ page }) => {
  await page.route(scripts, (route) => route.fulfill({ status: 404 }));
  await page.route("**/app/", async (route) => {
    const html = await (await route.fetch()).text();
    await route.fulfill({
      contentType: "text/html",
      body: html.replace("assets/index-", "assets/index-next"),
    });
  });
  await button(page, "Export").click();
  await expect(failure(page)).toContainText("Linnet has been updated");
  await expect(rows(page)).toHaveCount(1);

  await page.unrouteAll();
  await button(page, "Reload").click();
  await expect(failure(page)).toBeHidden();
  await expect(urlField(page)).toHaveValue("https://example.com/draft");
  await button(page, "Export").click();
  await expect(page.getByRole("dialog", { name: "Export" })).toBeVisible();
});
