import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { runGraphql } from "./support/graphql";
import { button } from "./support/links";
import { chooseFromRowMenu, startWithLinks } from "./support/list";
import { mutate, password, signUp, submitCredentials, urlField } from "./support/steps";

const header = (page: Page) => page.getByRole("banner");

/** Changes the cookie without telling any tab. */
const startSession = (page: Page, mutation: "signUp" | "signIn", username: string) =>
  mutate(
    page,
    `mutation { ${mutation}(input: {username: "${username}", password: "${password}"}) { token } }`,
  );

test("a tab never saves into another account, and keeps the draft for its own", async ({ page, context }) => {
  await startWithLinks(page, 1);
  await chooseFromRowMenu(page, "n1-x", "Move to trash");
  // A message does not time out while the pointer is on it.
  await button(page, "Undo").hover();
  await urlField(page).fill("https://example.com/for-ada");
  await startSession(page, "signUp", "bob");
  await urlField(page).press("Enter");
  await expect(page.getByText("This browser is now signed in as bob")).toBeVisible();
  await expect(header(page)).toContainText("bob");
  await expect(urlField(page)).toHaveValue("");
  expect(await button(page, "Undo").count()).toBe(0);
  expect(await runGraphql(page, "{ links { totalCount } }")).toEqual({ links: { totalCount: 0 } });

  const second = await context.newPage();
  await mutate(page, "mutation { signOut { __typename } }");
  await second.goto("/app/sign-in");
  await submitCredentials(second, "ada");
  await expect(header(page)).toContainText("ada");
  await expect(urlField(page)).toHaveValue("https://example.com/for-ada");
});

test("the explorer names its account, and acts for no other", async ({ page }) => {
  await signUp(page);
  await page.goto("/app/explorer");
  await expect(page.getByText("You are signed in as ada.")).toBeVisible();
  await page.getByLabel("Load an example").selectOption("Shorten a link");
  await startSession(page, "signUp", "bob");
  await button(page, "Run").click();
  await expect(page.getByRole("region", { name: "Response" })).toContainText("WRONG_ACCOUNT");
  await expect(page.getByText("You are signed in as bob.")).toBeVisible();
  expect(await runGraphql(page, "{ links { totalCount } }")).toEqual({ links: { totalCount: 0 } });
});

test("a change of role shows without a reload", async ({ page, request }) => {
  const query = `mutation { signUp(input: {username: "root", password: "${password}"}) { token } }`;
  expect((await request.post("/graphql", { data: { query } })).ok()).toBe(true);
  async function setAdmin(admin: boolean) {
    const data = { query: `mutation { userSetAdmin(id: "2", admin: ${admin}) { user { admin } } }` };
    const answer = await (await request.post("/graphql", { data })).json();
    expect(answer.data.userSetAdmin.user).toEqual({ admin });
  }
  await page.clock.install();
  await signUp(page);
  const adminLink = header(page).getByRole("link", { name: "Admin" });
  await expect(adminLink).toBeHidden();

  await setAdmin(true);
  await page.clock.fastForward(30_000);
  await expect(adminLink).toBeVisible();
  await setAdmin(false);
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(adminLink).toBeHidden();
  await expect(page.getByText("You can no longer open the admin pages.")).toBeVisible();
});
