import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { withoutFeed } from "./support/feed";
import { test } from "./support/fixtures";
import { makeLink, runGraphql } from "./support/graphql";
import { openLinkTab } from "./support/links";
import { clipboard, connection, dialogOf, expectAccessible, rows, signUp } from "./support/steps";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const items = (page: Page, name: string) =>
  page.getByRole("region", { name, exact: true }).getByRole("listitem");

async function openLink(page: Page, url = "https://example.com/") {
  await signUp(page);
  const id = await makeLink(page, { url, alias: "launch", title: "Launch" });
  await page.goto(`/app/links/${id}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Launch");
  return id;
}

test("editing sends what changed, and the list follows", async ({ page, request }) => {
  const id = await openLink(page);
  await page.getByRole("link", { name: "All links" }).click();
  await expect(rows(page)).toContainText(["Launch"]);
  await page.goBack();

  const destination = page.getByLabel("Destination", { exact: true });
  await destination.fill("javascript:alert(1)");
  await page.getByLabel("Expires").fill("2040-07-01T12:00");
  await button(page, "Advanced").click();
  await page.getByLabel("Redirect", { exact: true }).selectOption("301");
  await expect(page.getByText("Browsers remember a permanent redirect")).toBeVisible();
  await button(page, "Save changes").click();
  await expect(destination).toBeFocused();
  await expect(destination).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);

  await destination.fill("https://example.org/new");
  await page.getByRole("combobox", { name: "Tags" }).fill("press,");
  await openLinkTab(page, "History");
  await expect(page).toHaveURL(/\?tab=history$/);
  await expect(
    page.getByRole("navigation", { name: "Link", exact: true }).locator("[aria-current]"),
  ).toHaveText(["History"]);
  await page.goBack();
  const sent = page.waitForRequest((each) => each.postData()?.includes("linkUpdate") ?? false);
  await button(page, "Save changes").click();
  expect((await sent).postDataJSON().variables).toEqual({
    id,
    expectedRevision: expect.any(Number),
    input: {
      url: "https://example.org/new",
      tags: ["press"],
      expiresAt: "2040-07-01T10:00:00.000Z",
      redirectStatus: 301,
    },
  });
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  const visit = await request.get("/launch", { maxRedirects: 0 });
  expect([visit.status(), visit.headers().location]).toEqual([301, "https://example.org/new"]);

  await page.getByRole("link", { name: "All links" }).click();
  await expect(rows(page)).toContainText(["example.org/new"]);
});

test("the header copies, switches, trashes, restores and purges", async ({ page, request, linnet }) => {
  const id = await openLink(page);
  const status = async () => (await request.get("/launch", { maxRedirects: 0 })).status();
  await button(page, "Copy short link launch").click();
  await expect.poll(() => clipboard(page)).toBe(`${linnet.url}/launch`);
  await page.getByRole("switch").click();
  await expect.poll(status).toBe(404);
  await page.getByRole("switch").click();
  await expect.poll(status).toBe(302);

  await page.getByRole("link", { name: "All links" }).click();
  await expect(rows(page)).toHaveCount(1);
  await page.goBack();
  await button(page, "Move to trash").click();
  await expect(button(page, "Restore")).toBeFocused();
  await expect(page.getByLabel("Destination")).toBeDisabled();
  await expectAccessible(page);
  await page.goForward();
  await expect(page.getByText("No links yet")).toBeVisible();
  await page.goBack();
  await button(page, "Restore").click();
  await expect.poll(status).toBe(302);

  await button(page, "Move to trash").click();
  await button(page, "Delete for good").click();
  await expect(button(page, "Cancel")).toBeFocused();
  await expectAccessible(page);
  await dialogOf(page).getByRole("button", { name: "Delete for good" }).click();
  await expect(page).toHaveURL(/\/app\/?$/);
  for (const missing of [id, "nonsense"]) {
    await page.goto(`/app/links/${missing}`);
    await expect(page.getByRole("heading", { name: "Link not found" })).toBeVisible();
  }
  await expectAccessible(page);
});

test("aliases and channels count their own clicks, live", async ({ page, request, destination }) => {
  await openLink(page, `${destination}/page`);
  await openLinkTab(page, "Codes");
  await button(page, "Add alias").click();
  const alias = page.getByRole("textbox", { name: "Alias" });
  await alias.fill("graphql");
  await expect(alias).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);
  await alias.fill("spring");
  await alias.press("Enter");
  await expect(items(page, "Codes")).toContainText([/launch/, /spring.*Primary/]);
  await expect(alias).toBeHidden();
  await expect(button(page, "Add alias")).toBeFocused();
  await button(page, "Make primary: launch").click();
  await expect(items(page, "Codes")).toContainText([/launch.*Primary/, /spring/]);

  await openLinkTab(page, "Channels");
  await button(page, "Add channels").click();
  await button(page, "newsletter").click();
  await page.getByLabel("Other channels").fill("Poster");
  await expectAccessible(page);
  await page.getByLabel("Other channels").press("Enter");
  await expect(items(page, "Channels")).toHaveCount(2);

  const poster = items(page, "Channels").filter({ hasText: "poster" });
  const visit = await request.get((await poster.getByRole("link").first().getAttribute("href")) ?? "");
  expect(visit.url()).toBe(`${destination}/page?utm_source=poster&utm_medium=print`);
  await expect(poster).toContainText(/Last click just now.*1 click/);
  await openLinkTab(page, "Codes");
  await request.get("/spring");
  await expect(items(page, "Codes")).toContainText(["0 clicks", "1 click"]);
  await expect(page.getByRole("definition").first()).toHaveText("2");
  await expectAccessible(page);
});

test("a QR code is made only when asked for, and downloads in both formats", async ({ page }) => {
  const id = await openLink(page);
  await openLinkTab(page, "QR code");
  await expect(button(page, "Create QR code")).toBeVisible();
  await expectAccessible(page);
  expect(await runGraphql(page, "query ($id: ID!) { link(id: $id) { codes { channel } } }", { id })).toEqual({
    link: { codes: [{ channel: null }] },
  });

  await button(page, "Create QR code").click();
  await expect(page.getByRole("img", { name: "QR code of" })).toHaveJSProperty("naturalWidth", 512);
  await expectAccessible(page);

  async function download(format: string) {
    await page.getByLabel("Format").selectOption(format);
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      button(page, `Download ${format}`).click(),
    ]);
    expect(file.suggestedFilename()).toMatch(new RegExp(`\\.${format.toLowerCase()}$`));
    return readFile(await file.path());
  }
  expect(String(await download("SVG"))).toContain("<svg");
  await page.getByLabel("Size").selectOption("256");
  await page.getByLabel("Error correction").selectOption("HIGH");
  const widthOffset = 16;
  expect((await download("PNG")).readUInt32BE(widthOffset)).toBe(256);
});

test("history pages back to the start, and reverts to it", async ({ page }) => {
  const id = await openLink(page);
  for (let draft = 1; draft <= 21; draft++) {
    await runGraphql(
      page,
      `mutation { linkUpdate(id: "${id}", input: { title: "Draft ${draft}" }) { __typename } }`,
    );
  }
  await page.goto(`/app/links/${id}?tab=history`);
  await expect(items(page, "History")).toHaveCount(20);
  await button(page, "Next").click();
  await expect(items(page, "History")).toContainText([/Edited.*Launch.*Draft 1/, /Created.*by ada/]);
  await expectAccessible(page);

  await button(page, "Revert to this").last().click();
  await expectAccessible(page);
  await button(page, "Revert").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Launch");
  await expect(items(page, "History").first()).toContainText("Reverted");
  await page.getByRole("switch").click();
  await expect(items(page, "History").first()).toContainText(/Enabled.*On.*Off/);
});

test("the page keeps what was typed through a restart, and catches up", async ({
  page,
  linnet,
  browserErrors,
}) => {
  browserErrors.allow(/WebSocket|ERR_CONNECTION/);
  await withoutFeed(page);
  const id = await openLink(page);
  await expect(connection(page)).toHaveText("Live");
  await page.getByLabel("Destination").fill("example.org/unfinished");
  await runGraphql(
    page,
    `mutation { linkUpdate(id: "${id}", input: { title: "Changed elsewhere" }) { __typename } }`,
  );
  await linnet.restart();
  await expect(page.getByLabel("Title")).toHaveValue("Changed elsewhere");
  await expect(page.getByLabel("Destination")).toHaveValue("example.org/unfinished");
});
