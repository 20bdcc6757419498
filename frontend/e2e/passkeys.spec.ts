import { expect, type Page } from "@playwright/test";
import { test as base } from "./support/fixtures";
import { holdAnswer } from "./support/routes";
import { addSecondFactor, enterCode } from "./support/second-factor";
import { dialogOf, expectAccessible, signOut, signUp, submitCredentials } from "./support/steps";

// Browsers make no passkey for an IP address.
const test = base.extend({
  baseURL: ({ linnet }, provide) => provide(linnet.url.replace("127.0.0.1", "localhost")),
});

const section = (page: Page) => page.getByRole("region", { name: "Passkeys" });
const addButton = (page: Page) => page.getByRole("button", { name: "Add a passkey" });
const signInButton = (page: Page) => page.getByRole("button", { name: "Sign in with a passkey" });
const accountMenu = (page: Page) => page.getByRole("button", { name: "Account menu" });
const openSecurity = (page: Page) => page.goto("/app/settings?tab=security");

/** Gives the page one of Chromium's virtual authenticators. It approves every request at once. */
async function plugIn(page: Page, transport: "internal" | "usb" = "internal") {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("WebAuthn.enable");
  const device = await devtools.send("WebAuthn.addVirtualAuthenticator", {
    options: {
      protocol: "ctap2",
      transport,
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  return {
    passkeys: async () => (await devtools.send("WebAuthn.getCredentials", device)).credentials,
    verifyUser: (isUserVerified: boolean) =>
      devtools.send("WebAuthn.setUserVerified", { ...device, isUserVerified }),
  };
}

/** The virtual authenticator would accept the autofill offer before a test could press the button. */
async function setAutofill(page: Page, available: boolean) {
  await page.addInitScript((answer) => {
    if (window.PublicKeyCredential) PublicKeyCredential.isConditionalMediationAvailable = async () => answer;
  }, available);
}

async function signUpWithPasskey(page: Page) {
  await setAutofill(page, false);
  const device = await plugIn(page);
  await signUp(page);
  await openSecurity(page);
  await addButton(page).dblclick();
  await expect(section(page).getByRole("listitem")).toHaveCount(1);
  return device;
}

test("a passkey can be added only once its name is known", async ({ page }) => {
  await signUp(page);
  const release = await holdAnswer(page, "Passkeys");
  await openSecurity(page);
  await expect(section(page)).toBeVisible();
  await expect(addButton(page)).toHaveCount(0);
  release();
  await expect(addButton(page)).toBeVisible();
});

test("a passkey is added, renamed, used once for each request, and removed", async ({ page }) => {
  const device = await signUpWithPasskey(page);
  expect(await device.passkeys()).toMatchObject([{ isResidentCredential: true, rpId: "localhost" }]);
  await expect(section(page).getByRole("listitem")).toContainText(/Chrome on .*Never used/);
  await addButton(page).click();
  await expect(section(page).getByRole("alert")).toContainText("already has a passkey");

  await section(page).getByRole("button", { name: "Rename" }).click();
  await dialogOf(page).getByLabel("Name", { exact: true }).fill("<b>Laptop</b>");
  await page.keyboard.press("Enter");
  await expect(section(page).getByText("<b>Laptop</b>")).toBeVisible();
  await expect(section(page).getByRole("alert")).toHaveCount(0);
  await expectAccessible(page);

  await signOut(page);
  const finishes: string[] = [];
  page.on("request", (request) => {
    if (request.postData()?.includes("passkeySignInFinish")) finishes.push(request.postData() ?? "");
  });
  await signInButton(page).dblclick();
  await expect(accountMenu(page)).toBeVisible();
  expect(finishes).toHaveLength(1);
  const replay = await page.request.post("/graphql", { data: JSON.parse(finishes[0] ?? "") });
  expect(await replay.text()).toContain("already been used");

  await openSecurity(page);
  await expect(section(page)).toContainText("Last used");
  await section(page).getByRole("button", { name: "Remove" }).click();
  await page.getByRole("button", { name: "Remove passkey" }).click();
  await expect(section(page).getByRole("listitem")).toHaveCount(0);
  await expect(section(page).getByRole("heading")).toBeFocused();
  await signOut(page);
  await signInButton(page).click();
  await expect(page.getByRole("alert")).toContainText("it was removed");
  await expectAccessible(page);
});

test("the browser's offer in the username field signs in, and leads to the page that was asked for", async ({
  page,
  context,
}) => {
  await signUpWithPasskey(page);
  await context.clearCookies();
  await setAutofill(page, true);
  await openSecurity(page);
  await expect(section(page)).toContainText("Last used");
});

test("a prompt that is declined shows no error, and can be opened again", async ({ page }) => {
  await setAutofill(page, false);
  const device = await plugIn(page, "usb");
  await signUp(page);
  await openSecurity(page);

  async function decline(press: () => Promise<void>) {
    await device.verifyUser(false);
    await Promise.all([page.waitForResponse("/graphql"), press()]);
    await expect(page.locator("button[aria-disabled=true]")).toHaveCount(0);
    await expect(page.getByRole("alert")).toHaveCount(0);
    await device.verifyUser(true);
    await press();
  }

  await decline(() => addButton(page).click());
  await expect(section(page).getByRole("listitem")).toContainText("Security key");
  await signOut(page);
  await expect(signInButton(page)).toBeVisible();
  await decline(() => signInButton(page).click());
  await expect(accountMenu(page)).toBeVisible();
});

test("the only way to sign in cannot be removed", async ({ page }) => {
  await signUpWithPasskey(page);
  await page.getByRole("button", { name: "Remove password" }).click();
  await dialogOf(page).getByRole("button", { name: "Remove password" }).dblclick();
  await expect(page.getByRole("button", { name: "Set password" })).toBeVisible();
  await section(page).getByRole("button", { name: "Remove" }).click();
  await page.getByRole("button", { name: "Remove passkey" }).click();
  await expect(dialogOf(page).getByRole("alert")).toContainText("only way to sign in");
});

test("at an IP address there is no button, and the Security page says where passkeys work", async ({
  page,
  linnet,
  baseURL,
}) => {
  await page.goto(`${linnet.url}/app/sign-up`);
  await submitCredentials(page);
  await expect(accountMenu(page)).toBeVisible();
  await page.goto(`${linnet.url}/app/settings?tab=security`);
  await expect(section(page)).toContainText(`open this app at ${baseURL}.`);
  await expect(addButton(page)).toHaveCount(0);
  await signOut(page);
  await expect(page.getByLabel("Username")).toBeVisible();
  await expect(signInButton(page)).toHaveCount(0);
});

test("a second factor is asked for after a passkey", async ({ page }) => {
  await signUpWithPasskey(page);
  const { app } = await addSecondFactor(page);
  await signOut(page);
  await signInButton(page).click();
  await enterCode(page, app.nextCode());
  await expect(accountMenu(page)).toBeVisible();
});

test("an old session signs in again with its passkey, and the change then goes ahead", async ({
  page,
  linnet,
}) => {
  await signUpWithPasskey(page);
  await page.goto("about:blank");
  await linnet.runSql("UPDATE credentials SET created_at = created_at - interval '1 hour'");
  await openSecurity(page);
  await section(page).getByRole("button", { name: "Remove" }).click();
  await page.getByRole("button", { name: "Remove passkey" }).click();
  await signInButton(page).dblclick();
  await expect(dialogOf(page)).toHaveCount(0);
  await expect(addButton(page)).toBeVisible();
  await expect(section(page).getByRole("listitem")).toHaveCount(0);
});
