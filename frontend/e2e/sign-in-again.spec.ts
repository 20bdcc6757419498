import { expect, type Page } from "@playwright/test";
import { listed, test } from "./support/admin";
import { runGraphql } from "./support/graphql";
import { button } from "./support/links";
import type { Linnet } from "./support/linnet";
import { addSecondFactor, enterCode, shownRecoveryCodes } from "./support/second-factor";
import { dialogOf, expectAccessible, password, signOut, submitCredentials } from "./support/steps";

const again = (page: Page) => page.getByRole("dialog", { name: "Sign in again" });

/** Makes every session an hour old. The restart empties the server's caches. */
async function ageSessions(linnet: Linnet, page: Page) {
  await page.goto("about:blank");
  await linnet.runSql("UPDATE credentials SET created_at = created_at - interval '1 hour'");
  await linnet.restart();
}

async function enterPassword(page: Page, secret = password) {
  await expect(again(page).getByLabel("Password")).toBeFocused();
  await again(page).getByLabel("Password").fill(secret);
  await button(page, "Continue").dblclick();
}

test("an old session signs in again with both steps, and the change then goes ahead", async ({
  admin,
  linnet,
}) => {
  const { app } = await addSecondFactor(admin);
  await ageSessions(linnet, admin);
  await admin.goto("/app/admin");
  await button(admin, "Change requirement").click();
  const choice = admin.getByLabel("Required of");
  await choice.selectOption("Admins");

  for (const decline of [() => admin.keyboard.press("Escape"), () => admin.mouse.click(5, 5)]) {
    await button(admin, "Save").click();
    await expect(again(admin).getByLabel("Password")).toBeFocused();
    await decline();
    await expect(dialogOf(admin).getByRole("alert")).toContainText("Sign in again");
    await expect(choice).toHaveValue("ADMINS");
  }

  await button(admin, "Save").click();
  await enterPassword(admin, "not the password");
  await expect(again(admin)).toContainText(/wrong/i);
  // The button underneath spins for as long as it waits.
  await admin.emulateMedia({ reducedMotion: "reduce" });
  await expectAccessible(admin);
  await again(admin).getByLabel("Password").focus();
  await enterPassword(admin);
  await enterCode(admin, app.nextCode());
  await expect(admin.getByText("Admins must use an authenticator app.")).toBeVisible();
  await expect(dialogOf(admin)).toHaveCount(0);

  await admin.goto("/app/settings?tab=security");
  await expect(listed(admin, "Sessions")).toHaveCount(1);
  await button(admin, "New codes").click();
  await button(admin, "Make new codes").click();
  await shownRecoveryCodes(admin);
});

test("a sign-in in another tab counts for the same account only", async ({ admin, member, linnet }) => {
  await member.goto("about:blank");
  await ageSessions(linnet, admin);
  let starts = 0;
  admin.on("request", (request) => {
    if (request.postData()?.includes("totpSetupStart")) starts++;
  });
  await admin.goto("/app/settings?tab=security");
  await button(admin, "Set up").click();
  await expect(again(admin)).toBeVisible();

  const other = await admin.context().newPage();
  await other.goto(await linnet.signInLink("grace"));
  await button(other, "Sign in").click();
  await expect(admin.getByText("This browser is now signed in as grace")).toBeVisible();
  await expect(dialogOf(admin)).toHaveCount(0);
  expect(starts).toBe(1);

  await other.close();
  await ageSessions(linnet, admin);
  await admin.goto("/app/settings?tab=security");
  await button(admin, "Set up").click();
  await expect(again(admin).getByLabel("Password")).toBeVisible();
  const third = await admin.context().newPage();
  await third.goto(await linnet.signInLink("grace"));
  await button(third, "Sign in").click();
  await expect(admin.getByRole("img", { name: "QR code" })).toBeVisible();
});

test("a required second factor can be set up from an old session", async ({ admin, member, linnet }) => {
  await addSecondFactor(admin);
  await runGraphql(admin, "mutation { secondFactorRequire(of: EVERYBODY) { __typename } }");
  await admin.goto("about:blank");
  await ageSessions(linnet, member);
  await member.goto("/app/");
  await button(member, "Set up").click();
  await enterPassword(member);
  await expect(member.getByRole("img", { name: "QR code" })).toBeVisible();
});

test("an account without a password sets one, and another deletes itself", async ({
  admin,
  member,
  linnet,
}) => {
  await member.goto("about:blank");
  await linnet.runSql("UPDATE users SET password_hash = ''");
  await ageSessions(linnet, admin);

  async function signInElsewhere(page: Page, username: string) {
    await expect(again(page)).toContainText("sign-in link");
    const other = await page.context().newPage();
    await other.goto(await linnet.signInLink(username));
    await button(other, "Sign in").click();
    await expect(other).not.toHaveURL(/token=/);
    await other.close();
  }

  await admin.goto("/app/settings?tab=security");
  await admin.getByLabel("New password").fill("a better password");
  await button(admin, "Set password").click();
  await signInElsewhere(admin, "ada");
  await expect(admin.getByText("Password set")).toBeVisible();
  await signOut(admin);
  await submitCredentials(admin, "ada", "a better password");
  await expect(admin.getByRole("button", { name: "Account menu" })).toBeVisible();

  await member.goto("/app/settings");
  await button(member, "Delete account").click();
  await expect(member.getByLabel("Your password")).toHaveCount(0);
  await button(member, "Delete for good").click();
  await signInElsewhere(member, "grace");
  await expect(member).toHaveURL(/\/app\/sign-in/);
  await admin.goto("/app/admin?tab=users");
  await expect(listed(admin, "Users")).toHaveCount(1);
});
