import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { makeLink } from "./support/graphql";
import { button, locationOf, openLinkTab } from "./support/links";
import { connection, expectAccessible, rows, shorten, signUp, urlField } from "./support/steps";
import { visit } from "./support/visits";

const unfold = (page: Page) => page.getByRole("button", { name: "Access" }).click();

async function save(page: Page) {
  await button(page, "Save changes").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
}

test("a visitor needs the password, which can be changed and removed", async ({
  page,
  context,
  request,
  destination,
  browserErrors,
}) => {
  browserErrors.allow(/status of 40[13]/);
  await signUp(page);
  await button(page, "Options").click();
  await expect(page.getByLabel("Domain")).toHaveCount(0);
  await page.getByLabel("Alias").fill("secret");
  await unfold(page);
  await page.getByLabel("Ask for a password").check();
  await page.getByLabel("Link password").fill("open sesame");
  await urlField(page).fill(`${destination}/hidden`);

  await test.step("a reload forgets the password, but not that one is wanted", async () => {
    expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain("sesame");
    await page.reload();
    await expect(page.getByLabel("Link password")).toHaveValue("");
    await button(page, "Shorten").click();
    await expect(page.getByLabel("Link password")).toBeFocused();
    await expectAccessible(page);
    await page.keyboard.type("open sesame");
    await page.keyboard.press("Enter");
    await expect(rows(page)).toContainText(["Password"]);
  });

  const visitor = await context.newPage();
  async function enter(password: string) {
    await visitor.getByLabel("Password", { exact: true }).fill(password);
    await visitor.keyboard.press("Enter");
  }

  await test.step("the visitor gets through with it", async () => {
    await visitor.goto("/secret");
    expect(await visitor.content()).not.toContain("/hidden");
    await enter("wrong");
    await expect(visitor.getByRole("alert")).toBeVisible();
    await expectAccessible(visitor);
    await enter("open sesame");
    await expect(visitor).toHaveURL(`${destination}/hidden`);
  });

  await test.step("change it", async () => {
    await page.getByRole("link", { name: "Open its page" }).click();
    await expect(page.getByLabel("New password")).toHaveValue("");
    await page.getByLabel("New password").fill("another one");
    await save(page);
    await expect(page.getByLabel("New password")).toHaveValue("");
    await visitor.goto("/secret");
    await enter("another one");
    await expect(visitor).toHaveURL(`${destination}/hidden`);
  });

  await test.step("remove it", async () => {
    await page.getByLabel("Ask for a password").uncheck();
    await save(page);
    expect(await locationOf(request, "/secret")).toBe(`${destination}/hidden`);
    await openLinkTab(page, "History");
    await expect(page.getByRole("definition")).toContainText(["Removed", "Changed", "Set"]);
  });
});

test("a cap counts up live, and then visitors get the fallback", async ({ page, request }) => {
  await signUp(page);
  await button(page, "Options").click();
  await page.getByLabel("Alias").fill("few");
  await unfold(page);
  await page.getByLabel("Fallback destination").fill("example.com/sold-out");
  await page.getByLabel("Click cap").fill("two");
  await button(page, "Shorten").click();
  await expect(page.getByLabel("Click cap")).toBeFocused();
  await page.getByLabel("Click cap").fill("2");
  await shorten(page, "https://example.com/offer");
  await expect(rows(page)).toContainText(["0 of 2 used"]);
  await expect(connection(page)).toHaveText("Live");

  await visit(request, "few");
  await expect(rows(page)).toContainText(["1 of 2 used"]);
  await visit(request, "few");
  await expect(rows(page)).toContainText(["Used up"]);
  expect(await locationOf(request, "/few")).toBe("https://example.com/sold-out");

  await page.getByRole("link", { name: "Open its page" }).click();
  await button(page, "Advanced").click();
  await page.getByLabel("Redirect", { exact: true }).selectOption("301");
  await expect(page.getByText("visitors get a temporary redirect")).toBeVisible();
  await page.getByLabel("Click cap").fill("10");
  await save(page);
  await expect(page.getByText("2 of 10 used", { exact: true })).toBeVisible();
  await visit(request, "few");
  await expect(page.getByText("3 of 10 used", { exact: true })).toBeVisible();
  await expectAccessible(page);
});

test("a link waits for its start, and can forward the query", async ({ page, request }) => {
  await signUp(page);
  await makeLink(page, { url: "https://example.com/other" });
  await page.goto(`/app/links/${await makeLink(page, { url: "https://example.com/?a=1", alias: "soon" })}`);
  await unfold(page);
  await page.getByLabel("Starts").fill("2040-07-01T12:00");
  await button(page, "Advanced").click();
  await page.getByLabel("Forward the visitor’s query").check();
  await page.getByLabel("Fallback destination").fill("javascript:alert(1)");
  await unfold(page);
  await button(page, "Save changes").click();
  await expect(page.getByLabel("Fallback destination")).toBeFocused();
  await page.getByLabel("Fallback destination").clear();
  await save(page);
  await expect(page.getByText(/This link starts on Jul 1, 2040, 12:00/)).toBeVisible();
  expect(await locationOf(request, "/soon")).toBeUndefined();

  await page.goto("/app/?status=scheduled");
  await expect(rows(page)).toContainText(["Scheduled"]);
  await expect(rows(page)).toHaveCount(1);
  await page.goBack();
  await page.getByLabel("Starts").clear();
  await save(page);
  expect(await locationOf(request, "/soon?b=2")).toBe("https://example.com/?a=1&b=2");
});
