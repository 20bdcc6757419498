import { expect } from "@playwright/test";
import { answer, takeLink } from "./support/admin";
import { test } from "./support/fixtures";
import { button, openLinkTab } from "./support/links";
import {
  clipboard,
  connection,
  dialogOf,
  result,
  rows,
  shorten,
  signOut,
  submitCredentials,
} from "./support/steps";
import { visit } from "./support/visits";

test("below a sub-path, nothing loses the path", async ({ page, request, linnet }) => {
  const root = `${linnet.url}/go`;
  await linnet.restart({ LINNET_PUBLIC_URL: root });
  const asked: string[] = [];
  page.on("request", (each) => asked.push(each.url()));
  page.on("websocket", (socket) => asked.push(socket.url().replace(/^ws/, "http")));

  await test.step("sign up, shorten, and see a click", async () => {
    await page.goto(`${root}/`);
    await expect(page).toHaveURL(`${root}/app/sign-in`);
    // With a public URL, the first account comes by the link in the log.
    const invitation = () => linnet.log.match(/http:\S+\/go\/app\/sign-up\?invitation=[\w.%-]+/)?.[0] ?? "";
    await expect.poll(invitation).not.toBe("");
    await page.goto(invitation());
    await submitCredentials(page);
    await button(page, "Options").click();
    await page.getByLabel("Alias").fill("here");
    await expect(page.getByText("/go/here is available.")).toBeVisible();
    await shorten(page, "https://example.com/");
    await expect(result(page)).toContainText("Copied.");
    expect(await clipboard(page)).toBe(`${root}/here`);
    await expect(connection(page)).toHaveText("Live");
    await visit(request, "go/here");
    await expect(rows(page).getByText("1 click", { exact: true })).toBeVisible();
  });

  await test.step("the link's page and its QR code", async () => {
    await page.getByRole("link", { name: "Open its page" }).click();
    await openLinkTab(page, "QR code");
    await page.reload();
    await button(page, "Create QR code").click();
    await expect(page.getByRole("img", { name: /QR code/ })).toBeVisible();
    await openLinkTab(page, "Channels");
    await expect(page.getByRole("region", { name: "Channels" }).getByRole("link").first()).toHaveAttribute(
      "href",
      new RegExp(`^${root}/\\w+$`),
    );
  });

  await test.step("signing in leads back to the page that was asked for", async () => {
    await signOut(page);
    await expect(page).toHaveURL(`${root}/app/sign-in`);
    await page.goto(`${root}/app/settings?tab=connect`);
    await submitCredentials(page);
    await expect(page).toHaveURL(`${root}/app/settings?tab=connect`);
    await expect(page.getByText(`curl '${root}/api/v1/links'`)).toBeVisible();
  });

  await test.step("an invitation, which explains itself to somebody who is signed in", async () => {
    await page.goto(`${root}/app/admin?tab=invitations`);
    await button(page, "New invitation").click();
    await dialogOf(page).getByRole("textbox").press("Enter");
    await page.goto(await takeLink(page));
    await expect(page.getByRole("heading", { name: "You already have an account" })).toBeVisible();
  });

  await test.step("a team: its links, their live counts, an invitation and the way back", async () => {
    await page.goto(`${root}/app/`);
    await page.getByRole("button", { name: "Account menu" }).click();
    await button(page, "Create a workspace").click();
    await answer(page, "Create workspace", { Name: "Sales" });
    await button(page, "Move your personal links here").click();
    await answer(page, "Move all links");
    await expect(rows(page)).toHaveCount(1);
    const team = page.url();
    expect(team).toMatch(new RegExp(`^${root}/app/w/\\d+/$`));
    await expect(connection(page)).toHaveText("Live");
    await visit(request, "go/here");
    await expect(rows(page).getByText("2 clicks", { exact: true })).toBeVisible();

    await page.goto(`${team}settings?tab=members`);
    await button(page, "New invitation").click();
    await answer(page, "Make link");
    await page.goto(await takeLink(page));
    await expect(page).toHaveURL(team);
    await button(page, "Workspace: Sales").click();
    await page.getByRole("link", { name: /^Personal/ }).click();
    await expect(page).toHaveURL(`${root}/app/`);
  });

  await page.goto(`${root}/app/explorer`);
  await expect(page.getByText(`${root}/graphql`)).toBeVisible();
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByText(`"${root}"`)).toBeVisible();
  expect(asked.filter((url) => url.startsWith("http") && !url.startsWith(`${root}/`))).toEqual([]);
});
