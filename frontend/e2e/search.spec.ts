import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, searchField, seedLinks } from "./support/links";
import { expectAccessible, rows, signUp } from "./support/steps";
import { visit } from "./support/visits";

test.beforeEach(async ({ page }) => {
  await signUp(page);
  await seedLinks(page, [
    { url: "example.com/1", alias: "handbook", title: "Staff handbook", tags: ["docs"] },
    { url: "example.com/2", alias: "guide", title: "Setup guide", tags: ["docs", "public"] },
    { url: "example.com/3", alias: "jobs", title: "Staff wanted", tags: ["public"] },
  ]);
  await page.reload();
});

test("a search and a tag survive a reload, and Back undoes each", async ({ page }) => {
  await searchField(page).pressSequentially("STAFF");
  await expect(page).toHaveURL("/app/?q=STAFF");
  await expect(rows(page)).toHaveText([/jobs/, /handbook/]);
  await button(page, "Show links tagged docs").click();
  await expect(rows(page)).toHaveText([/handbook/]);

  await page.reload();
  await expect(searchField(page)).toHaveValue("STAFF");
  await expect(rows(page)).toHaveText([/handbook/]);
  await expectAccessible(page);
  await page.goBack();
  await expect(rows(page)).toHaveCount(2);
  await page.goBack();
  await expect(searchField(page)).toHaveValue("");
  await expect(rows(page)).toHaveCount(3);
});

test("filters combine, and a list with no match offers to clear them", async ({ page }) => {
  await page.getByRole("switch", { name: "Enable guide" }).click();
  await button(page, "Filter").click();
  await page.getByLabel("Tagged", { exact: true }).click();
  await page.getByRole("option", { name: "public" }).click();
  await expect(rows(page)).toHaveText([/jobs/, /guide/]);
  await page.getByLabel("Status").selectOption("Off");
  await page.getByLabel("Created from").pressSequentially("01152020");
  await expect(page).toHaveURL(/from=2020-01-15/);
  await expect(rows(page)).toHaveText([/guide/]);

  await page.getByLabel("Created until").fill("2020-12-31");
  await expect(page.getByText("No links match")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Clear search and filters").click();
  await expect(page).toHaveURL("/app/");
  await expect(page.getByLabel("Created until")).toHaveValue("");
  await expect(rows(page)).toHaveCount(3);
});

test("links are filtered by their number of clicks", async ({ page, request }) => {
  for (const code of ["guide", "jobs", "jobs"]) await visit(request, code);
  await expect(rows(page)).toContainText(["2 clicks", "1 click", "0 clicks"]);
  await button(page, "Filter").click();
  await page.getByLabel("Never clicked").click();
  await expect(page).toHaveURL("/app/?maxClicks=0");
  await expect(rows(page)).toHaveText([/handbook/]);
  await page.getByLabel("Clicks, at most").fill("1");
  await page.getByLabel("Clicks, at least").fill("1");
  await expect(rows(page)).toHaveText([/guide/]);
  await page.reload();
  await button(page, "Remove filter At most 1 click").click();
  await expect(rows(page)).toHaveText([/jobs/, /guide/]);
});
