import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { chooseFile, downloadText, expectCounts } from "./support/imports";
import { button, seedLinks } from "./support/links";
import { expectAccessible, signUp } from "./support/steps";

test("the list exports what its filter matches, and the settings export all", async ({ page }) => {
  await signUp(page);
  await seedLinks(page, [
    { url: "https://example.com/poster", tags: ["print"] },
    { url: "https://example.com/banner" },
  ]);
  const download = page.getByRole("link", { name: "Download" });

  await page.goto("/app/?tags=print");
  await button(page, "Export").click();
  await expect(download).toBeVisible();
  await expectAccessible(page);
  const some = await downloadText(download);
  expect(some).toContain("example.com/poster");
  expect(some).not.toContain("example.com/banner");

  await page.goto("/app/settings?tab=transfer");
  await page.getByLabel("Format").selectOption("JSON Lines");
  const all = await downloadText(download);
  await page.getByRole("link", { name: "Import links" }).click();
  await chooseFile(page, all, "links.jsonl");
  await expectCounts(page, 0, 2, 0, 0);
  await expect(page.getByText("There is nothing new to import.")).toBeVisible();
});
