import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, paste, seedLinks } from "./support/links";
import { clipboard, expectAccessible, result, rows, shorten, signUp, urlField } from "./support/steps";

test("an error is shown at its field, and typed text stays", async ({ page }) => {
  const options = page.getByRole("button", { name: "Options" });
  const alias = page.getByLabel("Alias");
  const expiry = page.getByLabel("Expires");
  await signUp(page);
  await urlField(page).fill("example.com/sale");
  await options.click();
  await alias.fill("graphql");
  await options.click();
  await urlField(page).press("Enter");
  await expect(alias).toBeFocused();
  await expect(alias).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);

  await page.reload();
  await expect(urlField(page)).toHaveValue("example.com/sale");
  await alias.fill("sale");
  await expiry.pressSequentially("12");
  await alias.press("Enter");
  await expect(expiry).toHaveAccessibleDescription(/both a date and a time/);

  await expiry.fill("2999-01-15T09:30");
  await alias.press("Enter");
  await expect(rows(page).getByText("Expires").locator("time")).toHaveAttribute(
    "datetime",
    "2999-01-15T08:30:00Z",
  );
});

test("a reused link says so and offers a new one", async ({ page }) => {
  await signUp(page);
  await shorten(page, "https://example.com/");
  await shorten(page, "https://example.com/");
  await expect(result(page)).toContainText("You already have a link");
  await expect(rows(page)).toHaveCount(1);
  await page.getByRole("button", { name: "Create a new link" }).click();
  await expect(rows(page)).toHaveCount(2);
});

test("copying works without the Clipboard API, as on plain HTTP", async ({ page, linnet }) => {
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "clipboard"));
  await signUp(page);
  await shorten(page, "https://example.com/");
  await expect(result(page)).toContainText("Copied.");
  await page.keyboard.press("ControlOrMeta+V");
  await expect(urlField(page)).toHaveValue(new RegExp(`^${linnet.url}/\\w{7}$`));
});

test("an alias is checked while typed, tags are suggested, and UTM parameters are added", async ({
  page,
}) => {
  const alias = page.getByLabel("Alias");
  const tags = page.getByRole("combobox", { name: "Tags" });
  await signUp(page);
  await seedLinks(page, [{ url: "example.com/old", alias: "sale", tags: ["Newsletter"] }]);
  await urlField(page).fill("example.com/new?a=b%20c#top");
  await button(page, "Options").click();
  await alias.fill("sale");
  await expect(alias).toHaveAttribute("aria-invalid", "true");
  await alias.fill("sale-2");
  await expect(alias).toHaveAccessibleDescription(/sale-2 is available/);

  await button(page, "UTM builder").click();
  await page.getByLabel("Campaign").fill("spring sale");
  await tags.pressSequentially("spring,news");
  await expect(page.getByRole("option", { name: "Newsletter" })).toBeVisible();
  await expectAccessible(page);
  await tags.press("ArrowDown");
  await tags.press("Enter");
  await tags.fill("unfinished");
  await button(page, "Shorten").click();

  const row = rows(page).first();
  await expect(row).toContainText("example.com/new?a=b%20c&utm_campaign=spring+sale#top");
  await expect(row).toContainText("Newsletterspring+1");
});

test("many lines make many links, and those that fail stay", async ({ page, linnet }) => {
  await signUp(page);
  await paste(page, "https://example.com/a\n\nnot a url\r\nexample.com/b\n");
  await page.keyboard.press("Enter");
  await expect(result(page)).toContainText("2 of 3 shortened. Copied.");
  await expect(urlField(page)).toHaveValue("not a url");
  await expect(page.getByRole("list", { name: "Results by line" }).getByRole("listitem")).toHaveCount(3);
  await expect(rows(page)).toHaveCount(2);
  await expectAccessible(page);

  await page.evaluate(() => navigator.clipboard.writeText(""));
  await button(page, "Copy all").click();
  await expect
    .poll(() => clipboard(page))
    .toMatch(new RegExp(`^${linnet.url}/\\w{7}\\n${linnet.url}/\\w{7}$`));
});

test("more lines than one call takes are all shortened, and a slow list catches up", async ({ page }) => {
  await signUp(page);
  await page.route("**/graphql", async (route) => {
    const response = await route.fetch();
    const isList = route.request().postData()?.includes("totalCount");
    if (isList) await expect(result(page)).toContainText("450 of 450 shortened.");
    await route.fulfill({ response });
  });
  await paste(page, Array.from({ length: 450 }, (_, n) => `example.com/${n}`).join("\n"));
  await page.keyboard.press("Enter");
  await expect(result(page)).toContainText("450 of 450 shortened.");
  await expect(page.getByText("450 found")).toBeVisible();
});

test("the bookmarklet brings a page's address and title", async ({ page, context, destination }) => {
  await signUp(page);
  await button(page, "Bookmarklet").click();
  const address = await page.getByRole("link", { name: "Shorten with Linnet" }).getAttribute("href");
  await expectAccessible(page);

  await page.goto(`${destination}/article?a=1&b=2#part`);
  const opening = context.waitForEvent("page");
  await page.evaluate((href) => location.assign(href), String(address));
  const app = await opening;
  await expect(urlField(app)).toHaveValue(`${destination}/article?a=1&b=2#part`);
  await expect(app.getByLabel("Title")).toHaveValue("Destination");
  await expect(app).toHaveURL("/app/");
  await app.keyboard.press("Enter");
  await expect(rows(app)).toContainText(["Destination"]);
});
