import { expect, type Page } from "@playwright/test";
import { answer, expectRedirects, listed, takeLink } from "./support/admin";
import { withoutFeed } from "./support/feed";
import { runGraphql } from "./support/graphql";
import { button } from "./support/links";
import { startWithLinks, toast } from "./support/list";
import { holdAnswer, loseAnswers } from "./support/routes";
import { codeField, shownAuthenticator, shownRecoveryCodes } from "./support/second-factor";
import { test } from "./support/smtp";
import { connection, dialogOf, mutate, rows, signUp, startSignOut } from "./support/steps";
import { makeTeam } from "./support/team";

const responseTo = (page: Page, operationName: string) =>
  page.waitForResponse((response) => response.request().postDataJSON()?.operationName === operationName);

test("a slow sign-out is not taken for an ended session, whose page the next account would get", async ({
  page,
}) => {
  await signUp(page);
  await page.goto("/app/settings");
  await expect(connection(page)).toHaveText("Live");
  const release = await holdAnswer(page, "SignOut");
  let sockets = 0;
  page.on("websocket", () => sockets++);

  // The server closes the socket, and refuses each new one.
  await startSignOut(page);
  await expect.poll(() => sockets).toBeGreaterThan(1);
  await expect(page).toHaveURL("/app/settings");
  release();
  await expect(page).toHaveURL("/app/sign-in");
});

test("a slow sign-out says that it is under way", async ({ page }) => {
  await signUp(page);
  const release = await holdAnswer(page, "SignOut");
  await startSignOut(page);
  await expect(toast(page, "Signing out…")).toBeVisible();
  release();
  await expect(page).toHaveURL("/app/sign-in");
});

test("a sign-out whose answer is lost is sent again", async ({ page, browserErrors }) => {
  browserErrors.allow(/ERR_FAILED/);
  await signUp(page);
  await page.goto("/app/settings");
  await loseAnswers(page, "SignOut");
  await startSignOut(page);
  await expect(page).toHaveURL("/app/sign-in");
});

test("a sign-out that stalls is sent again", async ({ page }) => {
  await signUp(page);
  let attempts = 0;
  await page.route("**/graphql", async (route) => {
    const stalls = route.request().postDataJSON().operationName === "SignOut" && ++attempts === 1;
    if (!stalls) await route.fallback();
  });
  await startSignOut(page);
  await expect(page).toHaveURL("/app/sign-in", { timeout: 30_000 });
});

test("a sign-out whose answers are all lost still leaves no page for the next account", async ({
  page,
  browserErrors,
}) => {
  browserErrors.allow(/ERR_FAILED/);
  await signUp(page);
  await page.goto("/app/settings");
  await expect(connection(page)).toHaveText("Live");
  await loseAnswers(page, "SignOut");
  await loseAnswers(page, "SignOut");
  await startSignOut(page);
  await expect(page).toHaveURL("/app/sign-in");
});

test("a sign-out that never gets an answer is not called a failure", async ({ page, browserErrors }) => {
  browserErrors.allow(/ERR_FAILED/);
  await signUp(page);
  await page.route("**/graphql", (route) =>
    route.request().postDataJSON().operationName === "SignOut" ? route.abort() : route.fallback(),
  );
  await startSignOut(page);
  await expect(toast(page, "You may still be signed in")).toBeVisible();
  await expect(toast(page, "Signing out…")).toHaveCount(0);
});

test("a change that is never answered does not hide the end of the session", async ({ page }) => {
  await page.clock.install();
  await startWithLinks(page, 1);
  await expect(connection(page)).toHaveText("Live");
  await holdAnswer(page, "LinkSetEnabled");
  await page.getByRole("switch").click();
  await mutate(page, "mutation { signOut { __typename } }");
  await page.clock.fastForward("00:10");
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
});

test("the last click on a link's switch counts", async ({ page, request }) => {
  await startWithLinks(page, 1);
  const sent: boolean[] = [];
  page.on("request", (each) => {
    if (each.postData()?.includes("mutation LinkSetEnabled"))
      sent.push(each.postDataJSON().variables.enabled);
  });
  const release = await holdAnswer(page, "LinkSetEnabled");
  await page.getByRole("switch").dblclick();
  await expectRedirects(request, "n1-x", false);
  expect(sent).toEqual([false]);
  release();
  await expectRedirects(request, "n1-x", true);
  await expect(page.getByRole("switch")).toBeChecked();
});

test("the focus stays on the next row if the feed removes a row before its change is answered", async ({
  page,
}) => {
  await startWithLinks(page, 3);
  await expect(connection(page)).toHaveText("Live");
  const release = await holdAnswer(page, "LinksSetArchived");
  const next = rows(page).filter({ hasText: "n2-x" });
  await rows(page).first().press("a");
  await expect(next).toBeFocused();
  release();
  await expect(toast(page, "n3-x archived")).toBeVisible();
  await expect(next).toBeFocused();
});

test("a link can be unarchived before its archiving is answered", async ({ page }) => {
  await startWithLinks(page, 1);
  const release = await holdAnswer(page, "LinksSetArchived");
  await rows(page).first().press("a");
  await expect(rows(page)).toHaveCount(0);
  await button(page, "Archived").click();
  await button(page, "Unarchive n1-x").click();
  await expect(rows(page)).toHaveCount(0);
  release();
  await expect(toast(page, "n1-x unarchived")).toBeVisible();
});

test("keys go on working while the list reloads", async ({ page }) => {
  await withoutFeed(page);
  await startWithLinks(page, 4);
  const release = await holdAnswer(page, "Links");
  await rows(page).first().press("a");
  await expect(rows(page).filter({ hasText: "n3-x" })).toBeFocused();
  await page.keyboard.press("a");
  await expect(toast(page, "n3-x archived")).toBeVisible();
  release();
  await expect(rows(page)).toHaveText([/n2-x/, /n1-x/]);
  await expect(rows(page).first()).toBeFocused();
});

test("the focus skips no row when several leave at once", async ({ page }) => {
  await startWithLinks(page, 5);
  await rows(page).nth(1).focus();
  await runGraphql(page, 'mutation { linksTrash(ids: ["5", "4"]) { userErrors { message } } }');
  await expect(rows(page)).toHaveCount(3);
  await expect(rows(page).filter({ hasText: "n3-x" })).toBeFocused();
});

test("a change shows although another section's query is still unanswered", async ({ admin, mailbox }) => {
  await admin.goto("/app/settings?tab=security");
  await button(admin, "Add address").click();
  const release = await holdAnswer(admin, "Identities");
  await answer(admin, "Send link", { "Email address": "typo@example.com" });
  await mailbox.takeLink("typo@example.com");
  await button(admin, "Cancel: typo@example.com").click();
  await expect(listed(admin, "Email address")).toHaveCount(0);
  release();
});

test("a new team name outlasts an older answer, and so does what is typed meanwhile", async ({ admin }) => {
  await admin.goto(`/app/w/${await makeTeam(admin)}/settings?tab=workspace`);
  const name = admin.getByLabel("Team name");
  await name.fill("Brand");
  const release = await holdAnswer(admin, "Workspaces");
  // A window that gets the focus loads the workspaces.
  const loading = admin.waitForRequest((each) => each.postDataJSON()?.operationName === "Workspaces");
  await admin.evaluate(() => dispatchEvent(new Event("focus")));
  await loading;
  const renamed = responseTo(admin, "RenameTeam");
  await button(admin, "Rename").click();
  await renamed;
  await name.fill("Brand and press");
  release();
  await expect(admin.getByRole("banner")).toContainText("Brand");
  await expect(name).toHaveValue("Brand and press");
});

test("a deleted team's page stays until the next one has loaded", async ({ admin }) => {
  await admin.goto(`/app/w/${await makeTeam(admin)}/settings?tab=workspace`);
  // A browser that gets 204 stays where it is, as it does while it waits.
  await admin.route("/app/", (route) => route.fulfill({ status: 204 }));
  await button(admin, "Delete team").click();
  await expect(button(admin, "Delete for good")).toBeEnabled();
  const leaving = admin.waitForRequest("/app/");
  await answer(admin, "Delete for good", { name: "Marketing" });
  await leaving;
  const loaded = responseTo(admin, "Workspaces");
  await admin.evaluate(() => dispatchEvent(new Event("focus")));
  await (await loaded).finished();
  await runGraphql(admin, "{ __typename }");
  await expect(dialogOf(admin)).toBeVisible();
});

test("a dialog stays open while a secret is on its way", async ({ admin }) => {
  async function submitAndTryToClose(label: string, operationName: string) {
    const release = await holdAnswer(admin, operationName);
    await button(admin, label).click();
    await button(admin, "Cancel").click();
    await button(admin, "Close").click();
    await admin.keyboard.press("Escape");
    release();
  }

  await admin.goto("/app/settings?tab=security");
  await button(admin, "Set up").click();
  await codeField(admin).fill((await shownAuthenticator(admin)).nextCode());
  await submitAndTryToClose("Confirm", "FinishTotpSetup");
  const firstCodes = await shownRecoveryCodes(admin);
  await button(admin, "Done").click();

  await button(admin, "New codes").click();
  await submitAndTryToClose("Make new codes", "RenewRecoveryCodes");
  expect(await shownRecoveryCodes(admin)).not.toEqual(firstCodes);
  await button(admin, "Done").click();

  await admin.goto("/app/admin?tab=invitations");
  await button(admin, "New invitation").click();
  await submitAndTryToClose("Make link", "Invite");
  expect(await takeLink(admin)).toContain("/app/sign-up");

  await admin.goto(`/app/w/${await makeTeam(admin)}/settings?tab=members`);
  await button(admin, "New invitation").click();
  await submitAndTryToClose("Make link", "InviteMember");
  expect(await takeLink(admin)).toContain("/app/join");
});

test("a dialog that waits for no secret can be closed", async ({ admin }) => {
  await admin.goto("/app/admin?tab=mail");
  await holdAnswer(admin, "SendTestMail");
  await button(admin, "Send a test mail").click();
  await answer(admin, "Send", { "Email address": "ada@example.com" });
  await button(admin, "Cancel").click();
  await expect(dialogOf(admin)).toHaveCount(0);
});
