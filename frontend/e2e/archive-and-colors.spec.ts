import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { makeLink, runGraphql } from "./support/graphql";
import { expectAccessible, rows, signUp, urlField } from "./support/steps";

test("a tag's colour is chosen, and stays through a rename", async ({ page }) => {
  await signUp(page);
  await makeLink(page, { url: "https://example.com/1", tags: ["blog"] });
  await page.goto("/app/settings?tab=tags");
  await page.getByRole("button", { name: "Colour blog" }).click();
  await page.getByRole("radio", { name: "Red" }).check();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.locator(".text-tag-red")).toHaveText(["blog"]);
  await expect(page.getByRole("button", { name: "Colour blog" })).toBeFocused();

  await page.getByRole("button", { name: "Rename blog" }).click();
  await page.getByLabel("New name").fill("posts");
  await page.keyboard.press("Enter");
  await expect(page.locator(".text-tag-red")).toHaveText(["posts"]);
});

test("pasting the URL of an archived link says so, and offers to bring it back", async ({ page }) => {
  await signUp(page);
  const id = await makeLink(page, { url: "https://example.com/old" });
  await runGraphql(page, `mutation { linksSetArchived(ids: ["${id}"], archived: true) { __typename } }`);
  await page.reload();
  await urlField(page).fill("https://example.com/old");
  await page.keyboard.press("Enter");
  await expect(page.getByText("It is archived")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Unarchive" }).click();
  await expect(page.getByText("It is back in your list.")).toBeVisible();
  await expect(rows(page)).toHaveCount(1);
});
