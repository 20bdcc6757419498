import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { runGraphql } from "./support/graphql";
import { button } from "./support/links";
import { dialogOf, expectAccessible, signUp } from "./support/steps";
import { visit } from "./support/visits";

test("a launch is read by channel, site and country, for any dates", async ({ page, request, linnet }) => {
  await linnet.restart({ LINNET_COUNTRY_HEADER: "CF-IPCountry" });
  await signUp(page);
  await page.evaluate(async () => {
    const body = "url,code,clicks\nhttps://example.com/,launch,1200\n";
    await (await fetch("/api/import?dryRun=false", { method: "POST", body })).text();
  });
  const { linkChannelsAdd } = await runGraphql<{
    linkChannelsAdd: { link: { codes: { code: string; channel: string | null }[] } };
  }>(page, `mutation { linkChannelsAdd(id: 1, channels: ["poster"]) { link { codes { code channel } } } }`);
  const poster = linkChannelsAdd.link.codes.find(({ channel }) => channel)?.code ?? "";
  await visit(request, poster, { referrer: "https://t.co/a", country: "DE" });
  await visit(request, poster, { referrer: "https://x.com/", country: "DE" });
  await visit(request, "launch", { referrer: "https://www.google.de/", country: "SG" });

  const panel = (name: string) => page.getByRole("region", { name, exact: true });
  const rows = (name: string) => panel(name).getByRole("listitem");
  const fetched: string[] = [];
  page.on("request", (each) => fetched.push(each.url()));
  await page.goto("/app/analytics");
  await expect(page.getByText("1,200 imported clicks are in the totals of your links")).toBeVisible();
  await expect(rows("Codes")).toHaveText([`${poster} poster 2 67%`, "launch 1 33%"]);

  await page.getByLabel("Stack").selectOption("channel");
  await expect(rows("Over time")).toHaveText(["poster 2", "No channel 1"]);
  await expect(page.getByRole("slider")).toHaveAttribute(
    "aria-valuetext",
    /3 clicks, poster 2, No channel 1$/,
  );
  await button(page, "Table").click();
  await expect(page.getByRole("row").nth(1).getByRole("cell")).toHaveText(["2", "1", "3", "0"]);
  await button(page, "Table").click();
  await button(page, "Download CSV").click();
  const download = page.waitForEvent("download");
  await button(page, "Download Clicks over time").click();
  expect(await readFile(await (await download).path(), "utf8")).toMatch(
    /,poster,No channel\r\n.*,3,0,2,1\r\n$/s,
  );
  await page.keyboard.press("Escape");

  await rows("Referrers").getByRole("button", { name: "X 2" }).click();
  await expect(rows("Referrers")).toHaveText(["t.co 1 50%", "x.com 1 50%"]);
  await button(page, "All sites").click();
  await expect(rows("Referrers")).toHaveText(["X 2 67%", "Google 1 33%"]);

  expect(fetched.filter((url) => url.includes("country-map"))).toEqual([]);
  await button(page, "Map").click();
  await page.locator("[data-country=DE]").hover();
  await expect(panel("Map")).toContainText("Germany 2 clicks, 67%");
  await expectAccessible(page);
  await page.locator("[data-country=SG]").click();
  await expect(rows("Countries")).toHaveText(["Singapore 1 100%"]);
  expect(fetched.filter((url) => !url.includes(linnet.url))).toEqual([]);

  await button(page, "Dates").click();
  await page.getByLabel("First day").fill("2024-03-31");
  await page.getByLabel("Last day").fill("2024-03-30");
  await button(page, "Show these dates").click();
  await expect(page.getByRole("alert")).toHaveText("The last day is before the first.");
  await page.getByLabel("Last day").fill("2024-03-31");
  await button(page, "Show these dates").click();
  await expect(page).toHaveURL(/from=2024-03-31&to=2024-03-31/);
  await expect(page.getByText("None in Mar 31, 2024 passes every filter.")).toBeVisible();
  await page.goto("/app/links/1?tab=analytics&from=2024-02-30&to=2024-03-31");
  await expect(page.getByText("The address has dates that cannot be used")).toBeVisible();
  await button(page, "Dates").click();
  await button(page, "Last week").click();
  await expect(page).toHaveURL(/tab=analytics&range=last-week$/);

  await expect(page.getByText("1,200 imported clicks are in this link’s total")).toBeVisible();
  await button(page, "Reset statistics").click();
  await dialogOf(page).getByRole("button", { name: "Reset statistics" }).click();
  await expect(page.getByText("imported clicks")).toBeHidden();
});
