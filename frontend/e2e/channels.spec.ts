import { expect } from "@playwright/test";
import { withoutFeed } from "./support/feed";
import { test } from "./support/fixtures";
import { makeLink } from "./support/graphql";
import { button, locationOf, openLinkTab } from "./support/links";
import { loseAnswers } from "./support/routes";
import { clipboard, dialogOf, expectAccessible, mutate, signUp } from "./support/steps";

test("a launch gets its channels in one dialog, and the next from the saved set", async ({
  page,
  request,
  linnet,
}) => {
  await signUp(page);
  const id = await makeLink(page, { url: "https://example.com/?utm_source=ads#top", alias: "spring" });
  const next = await makeLink(page, { url: "https://example.com/summer", alias: "summer" });
  await page.goto(`/app/links/${id}?tab=channels`);
  const channels = page.getByRole("region", { name: "Channels", exact: true }).getByRole("listitem");
  const dialog = dialogOf(page);

  await button(page, "Add channels").click();
  for (const name of ["newsletter", "linkedin", "x", "bluesky", "mastodon"]) await button(page, name).click();
  await page.evaluate(() => navigator.clipboard.writeText("Poster station\r\nposter campus\r\n"));
  await page.getByLabel("Other channels").press("ControlOrMeta+V");
  await expect(page.getByLabel("Other channels")).toHaveValue("Poster station, poster campus");
  await dialog.getByLabel("Campaign").fill("spring");
  await page.getByLabel("Also save as a set").fill("Launch");
  await button(page, "Codes and UTM values").click();
  const code = dialog.getByRole("group", { name: "newsletter" }).getByLabel("Code");
  await code.fill("summer");
  await code.press("Enter");
  await expect(code).toHaveAccessibleDescription(/is taken/);
  await expectAccessible(page);
  await code.fill("news");
  await button(page, "Add 7 channels").dblclick();
  await expect(channels).toHaveCount(7);
  await expect(channels.last()).toContainText(
    "poster&utm_medium=print&utm_campaign=spring&utm_content=campus#top",
  );

  await button(page, "Edit newsletter").click();
  await dialog.getByLabel("Name").fill("Weekly");
  await dialog.getByLabel("Code").fill("weekly");
  await dialog.getByLabel("Source").fill("weekly mail");
  await button(page, "Save").click();
  await expect(channels.first()).toContainText(/weekly.*still working.*news/);
  expect(await locationOf(request, "/news")).toBe(
    "https://example.com/?utm_source=weekly+mail&utm_medium=email&utm_campaign=spring#top",
  );
  await expect(channels.first()).toContainText("1 click");
  await button(page, "Hide x").click();
  await expect(channels).toHaveCount(6);
  await button(page, "Copy all").click();
  await expect.poll(() => clipboard(page)).toContain(`weekly\t${linnet.url}/weekly`);
  expect(await clipboard(page)).not.toContain("\nx\t");
  await expect(page.getByRole("link", { name: "QR code of weekly" })).toHaveAttribute(
    "href",
    /channel=weekly/,
  );
  await button(page, "1 hidden").click();
  await expectAccessible(page);
  await button(page, "Show x").click();
  await expect(channels).toHaveCount(7);
  await openLinkTab(page, "History");
  const history = page.getByRole("region", { name: "History" });
  await expect(history).toContainText("weekly: /weekly");
  await expect(history.getByRole("definition").filter({ hasText: "mastodon" })).toHaveCount(1);

  await page.getByRole("link", { name: "All links" }).click();
  await page.getByRole("checkbox", { name: "Select this page" }).check();
  await button(page, "Channels").click();
  await button(page, "Launch").click();
  await dialog.getByLabel("Campaign").fill("summer");
  await dialog.getByLabel("Campaign").press("Enter");
  await expect(page.getByText("Channels added to 2 links")).toBeVisible();
  await page.goto(`/app/links/${next}?tab=channels`);
  await expect(channels.first()).toContainText("utm_source=newsletter&utm_medium=email&utm_campaign=summer");
  await button(page, "Apply Launch").click();
  await expect(dialog.getByLabel("Campaign")).toBeFocused();
  await dialog.getByLabel("Campaign").fill("autumn");
  await page.keyboard.press("Enter");
  await expect(channels.last()).toContainText("utm_campaign=autumn");
  await button(page, "Delete Launch").click();
  await button(page, "Delete").click();
  await expect(button(page, "Apply Launch")).toBeHidden();
});

test("adding channels keeps one that was added elsewhere, and rows follow a split", async ({ page }) => {
  await withoutFeed(page);
  await signUp(page);
  const id = await makeLink(page, { url: "https://example.com/" });
  await page.goto(`/app/links/${id}?tab=channels`);
  const channels = page.getByRole("region", { name: "Channels", exact: true }).getByRole("listitem");
  await button(page, "Add channels").click();
  for (const name of ["reddit", "x"]) await button(page, name).click();
  await mutate(
    page,
    `mutation { linkChannelSet(id: "${id}", input: { name: "reddit", utm: { source: "theirs" } }) { __typename } }`,
  );
  await button(page, "Add 2 channels").click();
  const dialog = dialogOf(page);
  await expect(dialog).toContainText(/already has the channel.*reddit/);
  await button(page, "reddit").click();

  const setName = page.getByLabel("Also save as a set");
  await setName.fill("n".repeat(65));
  await setName.press("Enter");
  await expect(setName).toHaveAccessibleDescription(/the limit is 64/);
  await setName.fill("Launch");
  await setName.press("Enter");
  await expect(dialog).toBeHidden();
  await expect(channels).toHaveText([/utm_source=theirs/, /utm_source=x/]);

  await openLinkTab(page, "Split");
  await button(page, "Split this link").click();
  await page.getByLabel("Destination 1").fill("a.example/");
  await page.getByLabel("Destination 2").fill("b.example/");
  await button(page, "Save split").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await openLinkTab(page, "Channels");
  await expect(channels.first()).toContainText(
    "Leads to https://a.example/?utm_source=theirsor https://b.example/?utm_source=theirs",
  );
});

test("channels that failed to load can be tried again", async ({ page, browserErrors }) => {
  browserErrors.allow(/ERR_FAILED/);
  await withoutFeed(page);
  await signUp(page);
  const id = await makeLink(page, { url: "https://example.com/" });
  await loseAnswers(page, "LinkChannelsTab");
  await page.goto(`/app/links/${id}?tab=channels`);
  await button(page, "Try again").click();
  await expect(button(page, "Add channels")).toBeVisible();
});
