import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { expectAccessible, result, rows, shorten, signUp, urlField } from "./support/steps";

test("a mistake stands at its field, and typed text stays", async ({ page }) => {
  const options = page.getByRole("button", { name: "Alias, title and expiry" });
  const alias = page.getByLabel("Alias");
  const expiry = page.getByLabel("Expires");
  await signUp(page);
  await urlField(page).fill("example.com/sale");
  await options.click();
  await alias.fill("graphql");
  await options.click();
  await urlField(page).press("Enter");
  await expect(alias).toBeFocused();
  await expect(alias).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);

  await page.reload();
  await expect(urlField(page)).toHaveValue("example.com/sale");
  await alias.fill("sale");
  await expiry.pressSequentially("12");
  await alias.press("Enter");
  await expect(expiry).toHaveAccessibleDescription(/both a date and a time/);

  await expiry.fill("2999-01-15T09:30");
  await alias.press("Enter");
  await expect(rows(page).getByText("Expires").locator("time")).toHaveAttribute(
    "datetime",
    "2999-01-15T08:30:00Z",
  );
});

test("a reused link says so and offers a new one", async ({ page }) => {
  await signUp(page);
  await shorten(page, "https://example.com/");
  await shorten(page, "https://example.com/");
  await expect(result(page)).toContainText("You already have a link");
  await expect(rows(page)).toHaveCount(1);
  await page.getByRole("button", { name: "Create a new link" }).click();
  await expect(rows(page)).toHaveCount(2);
});

test("copying works without the Clipboard API, as on plain HTTP", async ({ page, linnet }) => {
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "clipboard"));
  await signUp(page);
  await shorten(page, "https://example.com/");
  await expect(result(page)).toContainText("Copied.");
  await page.keyboard.press("ControlOrMeta+V");
  await expect(urlField(page)).toHaveValue(new RegExp(`^${linnet.url}/\\w{7}$`));
});
