import { expect, type Page } from "@playwright/test";
import { button } from "./support/links";
import { continueAs, logInAtProvider, providerButton, test } from "./support/provider";
import { addSecondFactor, enterCode } from "./support/second-factor";
import { dialogOf, expectAccessible, password, signOut, signUp } from "./support/steps";
import { invite, makeTeam } from "./support/team";

const security = "/app/settings?tab=security";
const section = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const emptyList = (page: Page) => page.getByText("No links yet");

test("with passwords off and below a path, the first admin and a second tab both get in", async ({
  page,
  context,
  linnet,
  provider,
}) => {
  await provider.use({ LINNET_PASSWORDS: "off", LINNET_PUBLIC_URL: `${linnet.url}/go` });
  const second = await context.newPage();
  await second.goto("/go/app/analytics");
  await expectAccessible(second);
  await providerButton(second).click();

  await page.goto(/http:\S+\/go\/app\/sign-up\?invitation=\w+/.exec(linnet.log)?.[0] ?? "");
  await continueAs(page, "ada");
  await expect(emptyList(page)).toBeVisible();
  await page.goto("/go/app/admin");
  await expect(page.getByRole("heading", { name: "Admin", exact: true })).toBeVisible();

  await logInAtProvider(second, "ada");
  await expect(second).toHaveURL(`${linnet.url}/go/app/analytics`);
  await expect(button(second, "Account menu for ada")).toBeVisible();
});

test("the sign-in page says what is wrong, in its own words", async ({ page, provider }) => {
  provider.failing = true;
  await provider.use({ LINNET_OIDC_REQUIRED_GROUP: "staff" });
  await page.goto("/app/sign-in?error=Call+555-0100");
  await expect(page.getByText("The provider is failing")).toBeVisible();
  await expect(page.getByText("555-0100")).toBeHidden();
  await expectAccessible(page);

  provider.failing = false;
  await expect(page.getByText("The provider is failing")).toBeHidden({ timeout: 25_000 });
  await continueAs(page, "ada");
  await expect(page.getByRole("alert")).toContainText("not in the group");
});

test("an account is connected, still needs its second factor, and is disconnected", async ({
  page,
  provider,
}) => {
  provider.groups.set("lovelace", ["staff", "writers"]);
  await provider.use();
  await signUp(page);
  const { app } = await addSecondFactor(page);
  await page.goto(security);
  await button(page, "Connect").click();
  await logInAtProvider(page, "lovelace");
  await expect(section(page, "Company account")).toContainText("lovelace@acme.example");
  await expect(button(page, "Disconnect: lovelace@acme.example")).toBeInViewport();
  await expectAccessible(page);

  await signOut(page);
  await page.goto(security);
  await providerButton(page).click();
  await enterCode(page, app.nextCode());
  await button(page, "Disconnect: lovelace@acme.example").click();
  await dialogOf(page).getByRole("button", { name: "Disconnect" }).click();
  await expect(button(page, "Connect")).toBeVisible();
});

test("a group and an invitation each bring somebody into a team", async ({ page, browser, provider }) => {
  provider.groups.set("bob", ["writers"]);
  await provider.use();
  await signUp(page);
  const team = await makeTeam(page);
  await page.goto(`/app/w/${team}/settings?tab=members`);
  await button(page, "Add a group").click();
  await page.getByRole("combobox", { name: "Group" }).fill("writers");
  await page.getByRole("radio", { name: /^Editor/ }).check();
  await expectAccessible(page);
  await button(page, "Add group").dblclick();
  await expect(section(page, "Groups")).toContainText("Editor");

  const bob = await browser.newPage();
  await bob.goto(new URL(`/app/w/${team}/analytics`, page.url()).href);
  await continueAs(bob, "bob");
  await expect(bob).toHaveURL(new RegExp(`/app/w/${team}/analytics$`));
  const cy = await browser.newPage();
  await cy.goto((await invite(page, team, "VIEWER")).url);
  await continueAs(cy, "cy");
  await expect(cy).toHaveURL(new RegExp(`/app/w/${team}/$`));

  await page.reload();
  const members = section(page, "Members").getByRole("listitem");
  await expect(members).toContainText([/ada/, /bob.*Editor.*From a group/, /cy.*Viewer/]);
  await button(page, "Remove: writers").click();
  await dialogOf(page).getByRole("button", { name: "Remove" }).click();
  await expect(section(page, "Groups")).toContainText("No group has a role here");
  await Promise.all([bob.close(), cy.close()]);
});

test("signing in again goes through the provider, and only as the same person", async ({
  page,
  context,
  linnet,
  postgres,
  provider,
}) => {
  test.skip(!postgres, "It ages the session with SQL.");
  await provider.use();
  await page.goto("/app/sign-in");
  await continueAs(page, "ada");
  await expect(emptyList(page)).toBeVisible();
  await linnet.runSql("UPDATE credentials SET created_at = created_at - interval '1 hour'");
  await page.goto(security);
  await section(page, "Second factor").getByRole("button").first().click();

  async function signInAgainAs(login: string) {
    const [tab] = await Promise.all([context.waitForEvent("page"), providerButton(page).click()]);
    await tab.getByLabel("Login").fill(login);
    await tab.getByLabel("Login").evaluate((input: HTMLInputElement) => input.form?.submit());
    return tab;
  }
  const refused = await signInAgainAs("bob");
  await expect(refused.getByRole("alert")).toContainText("as somebody else");
  await refused.close();
  await signInAgainAs("ada");
  await expect(page.getByRole("figure", { name: "Key" })).toBeVisible();
});

test("a company account is no way in once the server has no provider", async ({
  page,
  linnet,
  postgres,
  provider,
}) => {
  test.skip(!postgres, "It ages the session with SQL.");
  await provider.use({ LINNET_SIGNUP: "invite" });
  await page.goto(/http:\S+\/app\/sign-up\?invitation=\w+/.exec(linnet.log)?.[0] ?? "");
  await continueAs(page, "ada");
  await expect(emptyList(page)).toBeVisible();
  await page.goto("/app/admin");
  await expect(section(page, "Sign-up")).toContainText("or a company account at Acme");

  await page.goto("about:blank");
  await linnet.runSql("UPDATE credentials SET created_at = created_at - interval '1 hour'");
  await linnet.restart();
  await page.goto(security);
  await page.getByLabel("New password").fill(password);
  await button(page, "Set password").click();
  await expect(dialogOf(page)).toContainText("for a sign-in link");
  const other = await page.context().newPage();
  await other.goto(await linnet.signInLink("ada"));
  await button(other, "Sign in").click();
  await expect(page.getByText("Password set")).toBeVisible();
  await expect(button(page, "Remove password")).toHaveCount(0);
});
