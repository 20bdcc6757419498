import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { makeLink, runGraphql } from "./support/graphql";
import { expectAccessible, rows, signUp } from "./support/steps";

const response = (page: Page) => page.getByRole("region", { name: "Response" });
const query = (page: Page) => page.getByLabel("Query", { exact: true });

test("signed out, it runs queries and shows the schema with no other host", async ({
  page,
  linnet,
  browserErrors,
}) => {
  browserErrors.allow(/status of 4\d\d/);
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto("/app/explorer");
  await query(page).press("Control+Enter");
  await expect(response(page)).toContainText('"viewer": null');

  const schema = page.getByRole("region", { name: "Schema" });
  await schema.getByRole("searchbox").fill("linkQrCode");
  await expect(schema.getByRole("heading", { level: 3 })).toHaveText(["Mutation object"]);
  await expectAccessible(page);
  await schema.getByRole("button", { name: "QrCodeInput!" }).click();
  await expect(schema).toContainText("size: Int! = 512");
  await schema.getByRole("button", { name: "Back" }).click();
  await expect(schema).toContainText("linkQrCode");

  await query(page).fill("query A { viewer { id } } query B { instance { needsAdmin } }");
  await page.getByLabel("Operation to run").selectOption("B");
  await page.getByRole("button", { name: "Run" }).click();
  await expect(response(page)).toContainText('"needsAdmin": true');

  await query(page).fill("{ unfinished");
  await query(page).press("Control+Enter");
  await expect(response(page)).toContainText('"errors"');
  await page.getByRole("textbox", { name: "Variables" }).fill("[1]");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("textbox", { name: "Variables" })).toHaveAccessibleDescription(/JSON object/);
  expect([...origins]).toEqual([linnet.url]);
});

test("signed in, every example works, and the app sees what they did", async ({ page }) => {
  await signUp(page);
  await page.goto("/app/explorer");
  for (const [example, answer] of [
    ["Who am I?", '"username": "ada"'],
    ["Shorten a link", '"created": true'],
    ["Search your links", '"totalCount": 1'],
    ["Clicks by channel", '"channel": null'],
  ] as const) {
    await page.getByLabel("Load an example").selectOption(example);
    await page.getByRole("button", { name: "Run" }).click();
    await expect(response(page)).toContainText(answer);
  }
  await page.getByRole("link", { name: "Your links" }).click();
  await expect(rows(page)).toHaveCount(1);
});

test("a bearer token alone is enough, for subscriptions too", async ({
  page,
  context,
  request,
  destination,
}) => {
  await signUp(page);
  await makeLink(page, { url: destination, alias: "live" });
  const { apiTokenCreate } = await runGraphql<{ apiTokenCreate: { token: string } }>(
    page,
    'mutation { apiTokenCreate(input: { name: "reader", scopes: [READ] }) { token } }',
  );
  await page.goto("/app/explorer");
  await context.clearCookies();
  await page.getByLabel("Bearer token").fill(apiTokenCreate.token);
  await page.getByLabel("Load an example").selectOption("Search your links");
  await page.keyboard.press("Control+Enter");
  await expect(response(page)).toContainText('"totalCount": 0');

  await page.getByLabel("Load an example").selectOption("Watch clicks live");
  await page.keyboard.press("Control+Enter");
  await expect(response(page).getByRole("status")).toContainText("Listening");
  // The socket opens a moment before the server has the subscription.
  await expect(async () => {
    await request.get("/live");
    await expect(response(page)).toContainText('"clicks":', { timeout: 2_000 });
  }).toPass();
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(response(page).getByRole("status")).toHaveText("Stopped");
});
