import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { chooseFile, downloadText, expectCounts } from "./support/imports";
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
