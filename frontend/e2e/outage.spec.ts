import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { connection, expectAccessible, rows, shorten, signUp, urlField } from "./support/steps";

const banner = (page: Page) => page.getByRole("region", { name: "Outage" });

/** SQLite cannot go down, so this fakes the responses of a server whose PostgreSQL has stopped. */
async function beginOutage(page: Page, status: number, data: unknown) {
  const errors = [{ message: "The database is down.", extensions: { code: "UNAVAILABLE" } }];
  await page.route("**/graphql", (route) => route.fulfill({ status, json: { data, errors } }));
  return () => page.unroute("**/graphql");
}

test.beforeEach(async ({ page, browserErrors }) => {
  browserErrors.allow(/status of 503/);
  await signUp(page);
  await shorten(page, "https://example.com/");
  await expect(rows(page)).toHaveCount(1);
});

test("a change in an outage brings the banner, and keeps its text", async ({ page }) => {
  const end = await beginOutage(page, 503, null);
  await urlField(page).fill("example.com/later");
  await page.keyboard.press("Enter");
  await expect(banner(page)).toContainText("changes must wait");
  await expect(connection(page)).toBeEmpty();
  await expect(rows(page)).toHaveCount(1);
  await expectAccessible(page);

  await end();
  await expect(banner(page)).toBeHidden({ timeout: 20_000 });
  await expect(connection(page)).toHaveText("Live");
  await expect(rows(page)).toHaveCount(1);
  await urlField(page).press("Enter");
  await expect(rows(page)).toHaveCount(2);
});

for (const [name, status, data] of [
  ["no data", 503, null],
  ["a null viewer", 200, { viewer: null }],
] as const) {
  test(`a page loaded in an outage waits, signed in, through an answer with ${name}`, async ({ page }) => {
    const end = await beginOutage(page, status, data);
    await page.reload();
    await expect(banner(page)).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
    await expect(page).toHaveURL("/app/");

    await end();
    await expect(rows(page)).toHaveCount(1, { timeout: 20_000 });
    await expect(banner(page)).toBeHidden();
  });
}
