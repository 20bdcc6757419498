import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { chooseFile, confirmImport, downloadText, expectCounts, openImport } from "./support/imports";
import { button, paste, seedLinks } from "./support/links";
import { dialogOf, expectAccessible, rows } from "./support/steps";

test.beforeEach(({ page }) => openImport(page));

test("a file is previewed and imported, and its rejected rows are mended and imported too", async ({
  page,
}) => {
  await seedLinks(page, [
    { url: "https://example.com/same", alias: "same" },
    { url: "https://example.com/mine", alias: "taken" },
  ]);
  const lines = [
    "Slug;Long URL;Title",
    "fresh;https://example.com/fresh;Café",
    "same;https://example.com/same;",
    "taken;https://example.com/other;=1+1",
    "broken;not a url;",
  ];
  await chooseFile(page, Buffer.from(`\uFEFF${lines.join("\r\n")}`, "utf16le"));
  await expect(page.getByText("2 rows will be left out")).toBeVisible();
  await expectCounts(page, 1, 1, 1, 1);
  await expect(page.getByRole("list", { name: "Rows that cannot become a link" })).toContainText("Line 5");
  await button(page, "New 1").click();
  await expect(page.getByRole("list", { name: "New links" })).toContainText("Café");
  await expectAccessible(page);

  await confirmImport(page);
  await expect(page.getByText("Added 1 link and left out 2 rows.")).toBeVisible();
  const rejected = await downloadText(button(page, "Download rejected rows"));
  expect(rejected).toMatch(
    /^\uFEFFline;reason;Slug;Long URL;Title\r\n4;.+;'=1\+1\r\n5;.+;broken;not a url;\r\n$/,
  );

  await button(page, "Start over").click();
  await chooseFile(
    page,
    rejected.replace(";taken;", ";free;").replace(";not a url;", ";https://example.com/ok;"),
  );
  await confirmImport(page);
  await page.getByRole("link", { name: "See your links" }).click();
  await expect(rows(page)).toHaveCount(5);
  await expect(rows(page).filter({ hasText: "free" }).getByText("=1+1", { exact: true })).toBeVisible();
});

test("columns are mapped by hand, and ambiguous dates wait for a choice", async ({ page }) => {
  await chooseFile(page, "Eins,Zwei,Drei\nhttps://example.com/a,sale,01/03/2024 10:00\n");
  await page.getByRole("radio", { name: /^Generate new codes/ }).check();
  await page.getByLabel("Import Zwei as").selectOption("Destination");
  await page.getByLabel("Import Eins as").selectOption("Destination");
  await expect(page.getByLabel("Import Zwei as")).toHaveValue("");
  await page.getByLabel("Import Zwei as").selectOption("Code");
  await page.getByLabel("Import Drei as").selectOption("Created");
  await expect(page.getByText("Choose the date order first.")).toBeVisible();
  await expect(button(page, "Import")).toBeDisabled();

  await page.getByLabel("Date order").selectOption("dmy");
  await page.getByLabel("Time zone").selectOption("Asia/Tokyo");
  await confirmImport(page);
  await page.getByRole("link", { name: "See your links" }).click();
  await expect(rows(page).locator("time")).toHaveAttribute("datetime", /^2024-03-01T01:00:00/);
});

test("what a file leaves open is asked: its columns, encoding, base URL and domains", async ({ page }) => {
  const titleInWindows1251 = "\xcc\xe5\xed\xfe";
  const lines = [
    "Eins,Zwei,url,title",
    `https://go.example.org/menu,https://old.example.net/m,https://example.com/menu,${titleInWindows1251}`,
    "https://go.example.org/jobs,https://old.example.net/j,https://example.com/jobs,Jobs",
    "https://go.example.org/map,https://old.example.net/p,/map.html,Map",
  ];
  await chooseFile(page, Buffer.from(lines.join("\n"), "latin1"), "_redirects");
  await expect(page.getByText("Choose how the file should be read first.")).toBeVisible();
  await expect(page.getByLabel("Import title as")).toBeDisabled();
  await expect(button(page, "Add go.example.org")).toBeHidden();
  await expect(page.getByText(/was read as/)).toHaveText(/choose the encoding of its language/);
  await expectAccessible(page);

  await page.getByLabel("Encoding").selectOption("windows-1251");
  await expect(page.getByRole("region", { name: "Columns" })).toContainText("Меню");
  const choice = page.getByRole("radio", { name: /go.example.org\/menu leads to https:..example.com\/menu/ });
  await choice.check();
  await page.getByLabel("Import title as").selectOption("Notes");
  await page.getByLabel("Import title as").selectOption("Title");
  await page.getByLabel("Base URL").fill("https://example.com/");
  await page.keyboard.press("Enter");
  await expectCounts(page, 3, 0, 0, 0);
  await expect(choice).toBeChecked();
  await expect(page.getByLabel("Base URL")).toBeFocused();

  await button(page, "Add go.example.org").dblclick();
  const first = page.getByRole("list", { name: "New links" }).getByRole("listitem").first();
  await expect(first).toContainText(/go.example.org(:\d+)?\/menu leads to https:..example.com\/menuМеню/);
  await confirmImport(page);
  await expectCounts(page, 3, 0, 0, 0);
});

test("a list can be pasted anywhere, and a file dropped anywhere", async ({ page }) => {
  await paste(page, "https://example.com/1\nhttps://example.com/2");
  await button(page, "Preview the list").click();
  await expectCounts(page, 2, 0, 0, 0);
  await button(page, "Start over").click();
  await expect(page.getByLabel("List of URLs")).toHaveValue(/example.com\/2$/);
  await expectAccessible(page);

  await button(page, "Preview the list").click();
  await expectCounts(page, 2, 0, 0, 0);
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["source,target,hits\n/sale/,https://example.com/,41\n"], "old.csv"));
    return data;
  });
  await page.getByRole("banner").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByText("YOURLS CSV · 1 row")).toBeVisible();
});

test("a file that cannot be read says why", async ({ page, browserErrors }) => {
  browserErrors.allow(/status of 4\d\d/);
  await chooseFile(page, "<!doctype html><title>Sign in</title>");
  await expect(page.getByRole("region", { name: "No preview" }).getByRole("alert")).toContainText(
    /HTML|web page/,
  );
});

test("a paste into a dialog stays there", async ({ page }) => {
  await page.getByRole("button", { name: "Account menu" }).click();
  await button(page, "Create a workspace").click();
  const name = dialogOf(page).getByLabel("Name");
  await name.focus();
  await paste(page, "Marketing");
  await expect(name).toHaveValue("Marketing");
  await expect(page.getByLabel("List of URLs")).toHaveValue("");
});
