import { expect } from "@playwright/test";
import { test } from "./support/fixtures";

test("a chosen theme holds before the app's script runs", async ({ page }) => {
  await page.goto("/app/");
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.route("**/assets/*.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
