import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import type { Postgres } from "./support/postgres";
import {
  clipboard,
  connection,
  expectAccessible,
  result,
  rows,
  shorten,
  signUp,
  urlField,
} from "./support/steps";

const banner = (page: Page) => page.getByRole("region", { name: "Outage" });

async function beginOutage(postgres: Postgres | undefined) {
  if (!postgres) throw new Error('These tests need the project "postgres".');
  await postgres.halt();
  return () => postgres.resume();
}

test.beforeEach(async ({ page, browserErrors }) => {
  browserErrors.allow(/status of 503/);
  await signUp(page);
  await shorten(page, "https://example.com/");
  await expect(rows(page)).toHaveCount(1);
});

test("a change in an outage brings the banner, and keeps its text", async ({ page, postgres }) => {
  const end = await beginOutage(postgres);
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

test("a page loaded in an outage waits, signed in", async ({ page, postgres }) => {
  const end = await beginOutage(postgres);
  await page.reload();
  await expect(banner(page)).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page).toHaveURL("/app/");

  await end();
  await expect(rows(page)).toHaveCount(1, { timeout: 20_000 });
  await expect(banner(page)).toBeHidden();
});

test("a visitor in an outage arrives, and shows in the count afterwards", async ({
  page,
  context,
  destination,
  postgres,
}) => {
  await shorten(page, `${destination}/menu`);
  await expect(result(page)).toContainText("Copied.");
  const shortUrl = await clipboard(page);
  const row = rows(page).filter({ hasText: "/menu" });
  const visitor = await context.newPage();
  await visitor.goto(shortUrl);
  await expect(row.getByText("1 click", { exact: true })).toBeVisible();

  const end = await beginOutage(postgres);
  await visitor.goto(shortUrl);
  await expect(visitor).toHaveURL(`${destination}/menu`);
  await end();
  await expect(row.getByText("2 clicks", { exact: true })).toBeVisible({ timeout: 20_000 });
});
