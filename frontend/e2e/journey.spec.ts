import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import {
  clipboard,
  expectAccessible,
  result,
  rows,
  signOut,
  submitCredentials,
  urlField,
} from "./support/steps";

test("from the first start to a counted click", async ({ page, context, linnet, destination }) => {
  const target = `${destination}/article?ref=a%20b#top`;
  const row = rows(page);
  let shortUrl = "";

  await test.step("sign up", async () => {
    await page.goto("/");
    await expect(page.getByRole("heading", { name: "Welcome to Linnet" })).toBeVisible();
    await expect(page.getByText("The first account becomes the admin.")).toBeVisible();
    await expectAccessible(page);
    await submitCredentials(page);
    await expect(page.getByText("No links yet")).toBeVisible();
    await expectAccessible(page);
  });

  await test.step("paste a URL and press Enter", async () => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), target);
    await page.keyboard.press("ControlOrMeta+V");
    await expect(urlField(page)).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(result(page)).toContainText("Link created. Copied.");
    shortUrl = await clipboard(page);
    expect(shortUrl.replace(linnet.url, "")).toMatch(/^\/[0-9A-Za-z]{7}$/);
    await expect(row).toContainText("0 clicks");
  });

  await test.step("copy it from the list", async () => {
    await page.evaluate(() => navigator.clipboard.writeText(""));
    await row.getByRole("button", { name: "Copy short link" }).click();
    await expect.poll(() => clipboard(page)).toBe(shortUrl);
  });

  await test.step("open it and see the count rise", async () => {
    const visitor = await context.newPage();
    await visitor.goto(shortUrl);
    await expect(visitor).toHaveURL(target);
    await visitor.close();
    await expect(row.getByText("1 click", { exact: true })).toBeVisible();
  });

  await test.step("switch it off", async () => {
    await row.getByRole("switch").click();
    await expect(row.getByText("Off", { exact: true })).toBeVisible();
    await expect.poll(async () => (await fetch(shortUrl, { method: "HEAD" })).status).toBe(404);
    await expectAccessible(page);
  });

  await test.step("sign out and in", async () => {
    await signOut(page);
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
    await page.goto("/app/");
    await submitCredentials(page, "ada", "not the password");
    await expect(page.getByRole("alert")).toBeVisible();
    await expectAccessible(page);
    await submitCredentials(page);
    await expect(row.getByRole("switch")).not.toBeChecked();
    await expect(row.getByText("1 click", { exact: true })).toBeVisible();
  });
});
