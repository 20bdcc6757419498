import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { expectAccessible } from "./support/steps";

test("a link that leads nowhere gets a styled page without script", async ({ page, browserErrors }) => {
  browserErrors.allow(/status of 404/);
  await page.setViewportSize({ width: 360, height: 640 });
  const response = await page.goto("/no-such-code");
  expect(response?.status()).toBe(404);
  await expect(page.getByRole("heading", { name: "This link leads nowhere" })).toBeVisible();
  await expect(page.getByRole("img", { name: "Linnet" })).toBeVisible();
  await expect(page.locator("script, [style]")).toHaveCount(0);
  await expectAccessible(page);

  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(250, 248, 246)");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(20, 18, 17)");
});
