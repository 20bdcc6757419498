import { readFile } from "node:fs/promises";
import { expect, type Page, type Route } from "@playwright/test";
import { test } from "./support/fixtures";
import { makeLink, runGraphql } from "./support/graphql";
import { button } from "./support/links";
import { connection, dialogOf, expectAccessible, rows, signUp } from "./support/steps";
import { agents, visit } from "./support/visits";

const panel = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const shares = (page: Page, name: string) => panel(page, name).getByRole("listitem");
const total = (page: Page, name = "Clicks") =>
  panel(page, "Over time").getByRole("button", { name: new RegExp(`^${name}`) });
const expectClicks = (page: Page, count: number) =>
  expect(total(page)).toHaveText(new RegExp(`^Clicks ${count} `), { timeout: 20_000 });

const url = "https://example.com/";

test("the overview fills live, filters on click, and keeps its state in the address", async ({
  page,
  request,
  linnet,
}) => {
  await linnet.restart({ LINNET_COUNTRY_HEADER: "CF-IPCountry" });
  await signUp(page);
  await makeLink(page, { url, alias: "launch", title: "Launch", tags: ["press"] });
  await makeLink(page, { url: `${url}jobs`, alias: "jobs" });
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Analytics" }).click();
  await expect(page.getByText("No clicks in the last 30 days")).toBeVisible();
  await expectAccessible(page);

  await test.step("clicks arrive, with bots apart", async () => {
    const reader = { agent: agents.iphone, referrer: "https://news.example.org/today", country: "DE" };
    await visit(request, "launch", reader);
    await visit(request, "launch", reader);
    await visit(request, "launch", { country: "FR" });
    await visit(request, "jobs", reader);
    await visit(request, "jobs", { agent: agents.crawler });
    await expect(total(page, "Bots")).toHaveText(/^Bots and previews 1 /);
    await expectClicks(page, 4);
    await expect(shares(page, "Links")).toHaveText(["Launch 3 75%", "jobs 1 25%"]);
    await expect(shares(page, "Referrers")).toHaveText(["example.org 3 75%", "Direct 1 25%"]);
    await expect(shares(page, "Countries")).toHaveText(["Germany 3 75%", "France 1 25%"]);
    await expect(shares(page, "Devices")).toHaveText(["Mobile 3 75%", "Desktop 1 25%"]);
    await expect(shares(page, "Bots and previews")).toHaveText([/Google.* 1 100%/]);
  });

  await test.step("the chart can be read by keys, by pointer and as a table", async () => {
    const chart = page.getByRole("slider", { name: "Clicks by day" });
    await expect(chart).toHaveAttribute("aria-valuetext", /so far: 4 clicks$/);
    await chart.press("ArrowLeft");
    await expect(chart).toHaveAttribute("aria-valuetext", /\d: 0 clicks$/);
    await expect(page.getByText("0 clicks", { exact: true })).toBeVisible();
    await chart.locator("..").hover({ position: { x: 1, y: 50 } });
    await expect(chart).toHaveValue("0");
    await button(page, "Table").click();
    await expect(page.getByRole("row")).toHaveCount(31);
    await expectAccessible(page);
    await button(page, "Table").click();
  });

  await test.step("filters add up, outlast a reload, and can be removed", async () => {
    await shares(page, "Referrers").getByRole("button", { name: "Direct" }).click();
    await expectClicks(page, 1);
    await shares(page, "Countries").getByRole("button", { name: "France" }).click();
    await page.getByRole("radio", { name: "24 hours" }).click();
    await expect(page).toHaveURL(/\?site=&country=FR&range=24h$/);
    await page.reload();
    await expect(page.getByRole("slider", { name: "Clicks by hour" })).toBeAttached();
    await expectClicks(page, 1);
    await button(page, "Remove filter Country: France").click();
    await button(page, "Remove filter Site: Direct").click();
    await expectClicks(page, 4);
  });

  await test.step("a tag narrows it, and the old figures stay meanwhile", async () => {
    const held: Route[] = [];
    await page.route("**/graphql", (route) => void held.push(route));
    await page.getByLabel("Tag").selectOption("press");
    await expect(page.locator("[aria-busy=true]")).toBeVisible();
    await expectClicks(page, 4);
    await page.unroute("**/graphql");
    await expectClicks(page, 3);
  });

  await page.getByRole("link", { name: "Open Launch" }).click();
  await expect(page).toHaveURL(/links\/\w+\?tab=analytics&range=24h$/);
  await expectClicks(page, 3);
});

test("a link's channels stand side by side, and a reset clears every window", async ({
  page,
  context,
  request,
  linnet,
}) => {
  await linnet.restart({ LINNET_BUILTIN_COUNTRIES: "off" });
  await signUp(page);
  const id = await makeLink(page, { url, alias: "launch" });
  await page.goto(`/app/links/${id}?tab=channels`);
  await button(page, "Add channels").click();
  await page.getByLabel("Other channels").fill("poster, radio");
  await page.getByLabel("Other channels").press("Enter");
  await expect(shares(page, "Channels")).toHaveCount(2);
  const { link } = await runGraphql<{ link: { codes: { code: string; channel: string | null }[] } }>(
    page,
    `{ link(id: "${id}") { codes { code channel } } }`,
  );
  await visit(request, link.codes.find(({ channel }) => channel === "poster")?.code ?? "");
  await visit(request, "launch");

  const [list, codes, overview] = [await context.newPage(), await context.newPage(), await context.newPage()];
  await list.goto("/app/");
  await codes.goto(`/app/links/${id}?tab=codes`);
  await overview.goto("/app/analytics");
  await page.goto(`/app/links/${id}?tab=analytics`);
  await expect(rows(list)).toContainText(["2 clicks"]);
  await expect(shares(codes, "Codes")).toContainText(["1 click"]);
  await expectClicks(overview, 2);
  await expect(shares(page, "Channels")).toHaveText(["poster 1 50%", "radio 0 0%", "No channel 1 50%"]);
  await expect(panel(page, "Countries")).toContainText(/LINNET_GEOIP_DB.*LINNET_COUNTRY_HEADER/);
  await expectAccessible(page);

  await button(page, "Reset statistics").click();
  await dialogOf(page).getByRole("button", { name: "Reset statistics" }).click();
  await expect(page.getByText("No clicks in the last 30 days")).toBeVisible();
  for (const each of [page, codes]) await expect(each.getByRole("definition").first()).toHaveText("0");
  await expect(rows(list)).toContainText(["0 clicks"]);
  await expect(shares(codes, "Codes")).toContainText(["0 clicks"]);
  await expectClicks(overview, 0);

  await visit(request, "launch");
  await expectClicks(page, 1);
  await expect(rows(list).getByText("1 click", { exact: true })).toBeVisible();
  await codes.getByRole("link", { name: "History" }).click();
  await expect(shares(codes, "History").first()).toContainText("Statistics reset");
});

test("the downloads are safe to open in a spreadsheet", async ({ page, request }) => {
  await signUp(page);
  const id = await makeLink(page, { url, alias: "launch", title: '=SUM(1,"ä")' });
  await visit(request, "launch");
  await page.goto("/app/analytics?range=7d");
  await expectClicks(page, 1);
  await button(page, "Download CSV").click();
  await expectAccessible(page);

  async function download(name: string) {
    const started = page.waitForEvent("download");
    await button(page, `Download ${name}`).click();
    return (await readFile(await (await started).path(), "utf8")).trimEnd().split("\r\n");
  }
  const series = await download("Clicks over time");
  expect(series[0]).toBe("\uFEFFStart (Europe/Berlin),Start (UTC),Clicks,Bots and previews");
  expect(series).toHaveLength(8);
  expect(series[7]).toMatch(/^\d{4}-\d\d-\d\d 00:00,\S+Z,1,0$/);
  expect(await download("Breakdowns")).toContain(`Link,${id},"'=SUM(1,""ä"")",1`);
});

test("the overview catches up after a restart", async ({ page, request, linnet, browserErrors }) => {
  browserErrors.allow(/WebSocket|ERR_CONNECTION/);
  await signUp(page);
  await makeLink(page, { url, alias: "launch" });
  await page.goto("/app/analytics?device=TV");
  await expect(page.getByText("No clicks match")).toBeVisible();
  await expect(connection(page)).toHaveText("Live");

  await linnet.stop();
  await expect(connection(page)).toHaveText("Reconnecting");
  await button(page, "Clear filters").click();
  await expect(page.getByRole("alert")).toContainText("These figures are not current");
  await linnet.start();
  await visit(request, "launch");
  await expectClicks(page, 1);
  await expect(page.getByRole("alert")).toBeHidden();
});
