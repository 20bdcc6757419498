import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { chooseFile, confirmImport, downloadText, expectCounts } from "./support/imports";
import { button, seedLinks } from "./support/links";
import { chooseFromRowMenu } from "./support/list";
import { expectAccessible, rows, signUp } from "./support/steps";

test("the list exports what it shows, and the settings export all", async ({ page }) => {
  await signUp(page);
  await seedLinks(page, [
    { url: "https://example.com/poster", tags: ["print"] },
    { url: "https://example.com/banner" },
    { url: "https://example.com/flyer", alias: "flyer", tags: ["print"] },
  ]);
  const download = page.getByRole("link", { name: "Download" });

  await page.goto("/app/?tags=print");
  await chooseFromRowMenu(page, "flyer", "Archive");
  await expect(rows(page)).toHaveCount(1);
  await button(page, "Export").click();
  await expect(download).toBeVisible();
  await expectAccessible(page);
  const some = await downloadText(download);
  expect(some).toContain("example.com/poster");
  expect(some).not.toMatch(/banner|flyer/);

  await page.goto("/app/settings?tab=transfer");
  await page.getByLabel("Format").selectOption("JSON Lines");
  const all = await downloadText(download);
  await page.getByRole("link", { name: "Import links" }).click();
  await chooseFile(page, all, "links.jsonl");
  await expectCounts(page, 0, 3, 0, 0);
  await expect(page.getByText("There is nothing new to import.")).toBeVisible();
});

test("a link that loses its password in a CSV says so until it has one again", async ({ page }) => {
  await signUp(page);
  await seedLinks(page, [{ url: "https://example.com/plans", alias: "before", password: "open sesame" }]);
  await page.goto("/app/");
  await button(page, "Export").click();
  await expect(page.getByLabel("Format")).toHaveAccessibleDescription(/holds no passwords/);
  const csv = await downloadText(page.getByRole("link", { name: "Download" }));

  await page.goto("/app/import");
  await chooseFile(page, csv.replaceAll("before", "after"));
  await confirmImport(page);
  await page.getByRole("link", { name: "See your links" }).click();
  await page.getByRole("link", { name: "Edit after" }).click();
  const notice = page.getByText("This link had a password");
  await expect(notice).toContainText("Set one before you switch the link on");
  await page.getByRole("switch", { name: "Enable after" }).click();
  await expect(notice).toContainText("Anybody can open it until you set one.");

  await page.getByRole("button", { name: /^Access/ }).click();
  await page.getByLabel("Ask for a password").check();
  await page.getByLabel("Link password").fill("open sesame");
  await button(page, "Save changes").click();
  await expect(notice).toBeHidden();
});
