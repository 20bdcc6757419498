import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { makeLink, runGraphql } from "./support/graphql";
import { button, seedLinks } from "./support/links";
import { box, chooseFromRowMenu, startWithLinks, toast } from "./support/list";
import { clipboard, dialogOf, expectAccessible, mutate, rows, signUp, urlField } from "./support/steps";

test("twelve full rows fit below the new-link field, with tags in every colour", async ({ page }) => {
  await page.setViewportSize({ width: 1360, height: 900 });
  await signUp(page);
  const colors = ["GRAY", "RED", "ORANGE", "YELLOW", "GREEN", "TEAL", "BLUE", "PURPLE", "PINK"];
  const links = [...colors, ...colors].map((color, index) => ({
    url: `https://shop.example.com/collections/spring/${index}?utm_source=newsletter&utm_medium=email`,
    title: "Spring sale: everything for the garden and the balcony",
    tags: [color, "zine", "zone"],
    notes: index === 17 ? "Printed on the poster." : undefined,
    maxClicks: 500,
    expiresAt: "2099-01-01T00:00:00Z",
  }));
  await seedLinks(page, links);
  const calls = colors.map(
    (color) => `${color}: tagSetColor(name: "${color}", color: ${color}) { __typename }`,
  );
  await mutate(page, `mutation { ${calls.join(" ")} }`);
  await page.reload();

  await expect(rows(page).nth(11)).toBeInViewport({ ratio: 1 });
  await expect(urlField(page)).toBeInViewport({ ratio: 1 });
  await expect(rows(page).getByText("Has notes")).toHaveCount(1);
  await expect(rows(page).first().getByTitle("Printed on the poster.")).toBeVisible();
  const inks = await rows(page)
    .getByText(new RegExp(`^(${colors.join("|")})$`))
    .evaluateAll((tags) => tags.map((tag) => getComputedStyle(tag).color));
  expect(new Set(inks).size).toBe(colors.length);
  const track = await page
    .getByRole("switch")
    .first()
    .evaluate((on) => getComputedStyle(on).backgroundColor);
  const [red = 0, green = 0] = track.match(/\d+/g)?.map(Number) ?? [];
  expect(red).toBeLessThan(green);
  await expectAccessible(page);
});

test("a row's commands run from its menu and from the keyboard", async ({ page, linnet }) => {
  await startWithLinks(page, 4);
  const press = (key: string) => page.keyboard.press(key);

  await test.step("the menu takes arrows and keys, and returns the focus", async () => {
    await button(page, "Actions for n4-x").click();
    await expect(page.getByRole("menu")).toBeFocused();
    await expectAccessible(page);
    await press("ArrowDown");
    await expect(page.getByRole("menuitem", { name: "Edit" })).toBeFocused();
    await press("Escape");
    await expect(button(page, "Actions for n4-x")).toBeFocused();
    await press("m");
    await expect(page.getByRole("menu")).toBeVisible();
    await press("y");
    await expect.poll(() => clipboard(page)).toBe(`${linnet.url}/n4-x`);
    await expect(page.getByRole("menu")).toBeHidden();
  });

  await test.step("keys open the link's tabs, and Back returns to the row", async () => {
    await press("j");
    for (const [key, url] of Object.entries({ e: /links\/\w+$/, q: /tab=qr$/, s: /tab=analytics$/ })) {
      await expect(rows(page).nth(1)).toBeFocused();
      await press(key);
      await expect(page).toHaveURL(url);
      await expect(page).toHaveTitle(/n3-x/);
      await page.goBack();
    }
    await expect(rows(page).nth(1)).toBeFocused();
  });

  await test.step("the next row takes the place of one that leaves", async () => {
    await press("a");
    await expect(toast(page, "n3-x archived")).toBeVisible();
    await expect(rows(page).filter({ hasText: "n2-x" })).toBeFocused();
    await press("t");
    await expect(toast(page, "n2-x moved to the trash")).toBeVisible();
    await expect(rows(page).filter({ hasText: "n1-x" })).toBeFocused();
  });

  await test.step("with shortcuts off, letters do nothing and arrows still work", async () => {
    await press("?");
    await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Archive");
    await page.getByLabel("Enable single-key shortcuts").uncheck();
    await press("Escape");
    await expect(rows(page).last()).toBeFocused();
    for (const key of ["t", "k", "x", "ArrowUp", "ArrowRight", "Space"]) await press(key);
    await expect(box(page, "n4-x")).toBeChecked();
    await expect(page.getByText("1 selected")).toBeVisible();
    await page.reload();
    await expect(rows(page)).toHaveText([/n4-x/, /n1-x/]);
  });

  await chooseFromRowMenu(page, "n1-x", "Duplicate");
  await expect(urlField(page)).toHaveValue("https://example.com/0");
});

test("the list keeps its place", async ({ page }) => {
  await startWithLinks(page, 60);
  await page.getByLabel("Order").selectOption("Oldest");
  await box(page, "n1-x").check();

  await test.step("Next is one tab stop from the rows, and shows the top of its page", async () => {
    await page.keyboard.press("Tab");
    await expect(button(page, "Next")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(rows(page).filter({ hasText: "n26-x" })).toBeFocused();
    await expect(rows(page).first()).toBeInViewport({ ratio: 1 });
  });

  await test.step("unticking a page keeps the other pages", async () => {
    await box(page, "this page").check();
    await expect(page.getByText("26 selected")).toBeVisible();
    await box(page, "this page").uncheck();
    await expect(page.getByText("1 selected", { exact: true })).toBeVisible();
  });

  await test.step("Back keeps the selection", async () => {
    await box(page, "n49-x").check();
    await page.getByRole("link", { name: "Edit n49-x" }).click();
    await expect(page).toHaveTitle(/n49-x/);
    await page.goBack();
    await expect(page.getByText("2 selected")).toBeVisible();
    await expect(rows(page).filter({ hasText: "n49-x" })).toBeInViewport();
  });

  await test.step("All links keeps the order and page, and drops a trashed link from the selection", async () => {
    const address = page.url();
    await page.getByRole("link", { name: "Edit n49-x" }).click();
    await expect(page).toHaveTitle(/n49-x/);
    await button(page, "Move to trash").click();
    await expect(button(page, "Restore")).toBeVisible();
    await page.getByRole("link", { name: "All links" }).click();
    await expect(page).toHaveURL(address);
    await expect(page.getByText("1 selected", { exact: true })).toBeVisible();
    await expect(rows(page).filter({ hasText: "n50-x" })).toBeFocused();
  });

  await test.step("deleting a link on its page leads back to the same page too", async () => {
    const address = page.url();
    await page.keyboard.press("e");
    await expect(page).toHaveTitle(/n50-x/);
    await button(page, "Move to trash").click();
    await button(page, "Delete for good").click();
    await dialogOf(page).getByRole("button", { name: "Delete for good" }).click();
    await expect(page).toHaveURL(address);
  });
});

test("an Undo that a full account cannot have says why", async ({ page }) => {
  await signUp(page);
  await makeLink(page, { url: `https://example.com/${"a".repeat(2_000)}`, alias: "large" });
  await runGraphql(page, "mutation { storageDefaultSet(limit: { kind: SIZE, bytes: 1024 }) { __typename } }");
  await page.reload();
  await chooseFromRowMenu(page, "large", "Move to trash");
  await button(page, "Undo").click();
  await expect(toast(page, "large could not be restored")).toContainText(
    /Still in the trash.*storage is full/,
  );
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true });

  test("a tap on a row opens the link's page, and all links can be selected", async ({ page, context }) => {
    await startWithLinks(page, 26);
    const row = rows(page).first();
    await expect(row.getByText("Edit", { exact: true })).toBeVisible();
    await box(page, "n26-x").tap();
    await button(page, "Select all 26").tap();
    await expect(page.getByText("26 selected")).toBeVisible();
    await expect(button(page, "Archive")).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);

    // Forced, because the row takes the tap in place of the destination.
    await row.getByText("example.com/25").tap({ force: true });
    await expect(page).toHaveURL(/\/app\/links\/[^/]+$/);
    expect(context.pages()).toHaveLength(1);
  });
});
