import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { makeLink } from "./support/graphql";
import { button, locationOf, openLinkTab, seedLinks } from "./support/links";
import { toast } from "./support/list";
import { loseAnswers } from "./support/routes";
import { expectAccessible, mutate, rows, signUp } from "./support/steps";

const samples = (page: Page) => page.getByRole("list", { name: "Preview" }).getByRole("listitem");

async function preview(page: Page, find: string, replace: string) {
  await button(page, "Find and replace").click();
  await page.getByRole("textbox", { name: "Find" }).fill(find);
  await page.getByLabel("Replace with").fill(replace);
}

test.beforeEach(async ({ page }) => {
  await signUp(page);
  await seedLinks(page, [
    { url: "https://old.example/a", alias: "one", tags: ["docs"] },
    { url: "https://old.example/b", alias: "two", tags: ["docs"] },
    { url: "https://old.example/c", alias: "three" },
  ]);
});

test("the filtered links are previewed, changed at once, and changed back", async ({ page, request }) => {
  await page.goto("/app/?tags=docs");
  await preview(page, "old.", "new.");
  await expect(samples(page).locator("del")).toHaveText(["old.", "old."]);
  await expect(samples(page).locator("ins")).toHaveText(["new.", "new."]);
  await expectAccessible(page);
  await button(page, "Replace in 2 links").click();
  await expect(rows(page)).toContainText(["new.example/b", "new.example/a"]);
  expect(await locationOf(request, "/one")).toBe("https://new.example/a");
  expect(await locationOf(request, "/three")).toBe("https://old.example/c");

  let undos = 0;
  page.on("request", (sent) => {
    if (sent.postData()?.includes("linksReplaceUndo")) undos += 1;
  });
  await button(page, "Undo").dblclick();
  await expect(page.getByText("Replacement undone in 2 links").first()).toBeVisible();
  await expect(rows(page)).toContainText(["old.example/b", "old.example/a"]);
  expect(undos).toBe(1);
});

test("only the selected links count, and a refused result says why", async ({ page }) => {
  await page.reload();
  await page.getByLabel("Select two").check();
  await preview(page, "https://", "javascript:");
  await expect(samples(page)).toHaveCount(1);
  await expect(samples(page)).toContainText("Refused");
  await expect(button(page, "Replace")).toBeDisabled();
  await page.getByRole("textbox", { name: "Find" }).fill("nowhere");
  await expect(page.getByText("No destination has this text.")).toBeVisible();
});

test("the history undoes a replacement, except where a link was edited since", async ({ page, request }) => {
  const edited = await makeLink(page, { url: "https://old.example/d", alias: "four" });
  await page.reload();
  await preview(page, "old.", "new.");
  await button(page, "Replace in 4 links").click();
  await expect(page.getByText("4 links changed")).toBeVisible();
  await mutate(
    page,
    `mutation { linkUpdate(id: "${edited}", input: {url: "mine.example/"}) { link { id } } }`,
  );

  await page.getByRole("link", { name: "analytics of one" }).click();
  await openLinkTab(page, "History");
  await button(page, "Undo this replacement").click();
  await button(page, "Undo replacement").click();
  await expect(page.getByText("Replacement undone in 3 links")).toBeVisible();
  await expect(page.getByText("1 link left alone")).toBeVisible();
  await expect(page.getByText("/four: Its destination has been edited since.")).toBeVisible();
  await expect(page.getByRole("link", { name: "old.example/a" })).toBeVisible();
  expect(await locationOf(request, "/four")).toBe("https://mine.example/");
});

test("all links means archived ones and any case of the host, and the trash is offered", async ({
  page,
  request,
}) => {
  const archived = await makeLink(page, { url: "https://Old.Example/d", alias: "four" });
  await mutate(page, `mutation { linksSetArchived(ids: ["${archived}"], archived: true) { __typename } }`);
  await mutate(page, `mutation { linkTrash(id: "1") { __typename } }`);
  await page.reload();
  await preview(page, "old.example", "new.example");
  await expect(page.getByText("3 links will change. 1 link in the trash will be left alone.")).toBeVisible();
  await expect(samples(page).locator("del").first()).toHaveText("Old.Example");
  await page.getByLabel("Also replace in the trash").check();
  await button(page, "Replace in 4 links").click();
  await expect(page.getByText("4 links changed")).toBeVisible();
  expect(await locationOf(request, "/four")).toBe("https://new.example/d");
});

test("trying again after a lost answer replaces once, or undoes once", async ({
  page,
  request,
  browserErrors,
}) => {
  browserErrors.allow(/ERR_FAILED/);
  await page.reload();
  await preview(page, "old.example", "www.old.example");
  await loseAnswers(page, "Replace", "UndoReplacement");
  await button(page, "Replace in 3 links").click();
  await expect(page.getByText("The server cannot be reached")).toBeVisible();
  await button(page, "Replace in 3 links").click();
  await expect(page.getByText("3 links changed")).toBeVisible();
  expect(await locationOf(request, "/one")).toBe("https://www.old.example/a");

  await button(page, "Undo").click();
  await toast(page, "Could not undo the replacement").getByRole("button", { name: "Undo" }).click();
  await expect(page.getByText("Replacement undone in 3 links")).toBeVisible();
  await expect(rows(page).last()).toContainText(/(?<!www\.)old\.example\/a/);
});
