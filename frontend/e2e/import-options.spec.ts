import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { chooseFile, doubleClickSlowly, expectCounts, openImport } from "./support/imports";
import { button } from "./support/links";

test.beforeEach(({ page }) => openImport(page));

test("a base URL is asked for in the app's words, and a bad one is refused once", async ({
  page,
  browserErrors,
}) => {
  browserErrors.allow(/status of 422/);
  await chooseFile(page, Buffer.from("code,url,title\nmenu,/menu.html,Café\n", "latin1"));
  await expect(page.getByText("There is nothing new to import without a base URL.")).toBeVisible();
  await expect(page.getByRole("list", { name: "Rows that cannot become a link" })).toContainText("base URL");
  await expect(page.getByRole("main")).not.toContainText(/--\w|baseUrl/);

  await page.getByLabel("Base URL").fill("example.com");
  await button(page, "Apply").click();
  await expect(page.getByText("Correct the base URL first.")).toBeVisible();
  await expect(page.getByText("not “example.com”")).toHaveCount(1);
  await expect(page.getByLabel("Base URL")).toHaveAccessibleDescription(/not “example.com”/);

  await page.getByLabel("Base URL").fill("https://example.com");
  await button(page, "Apply").click();
  await expectCounts(page, 1, 0, 0, 0);
});

test("another encoding leaves no garbled question behind, and keeps its answer", async ({ page }) => {
  const inWindows1251 = "\xca\xee\xe4;\xd1\xf1\xfb\xeb\xea\xe0\n\xec\xe5\xed\xfe;https://example.com/menu\n";
  await chooseFile(page, Buffer.from(inWindows1251, "latin1"));
  await page.getByRole("radio", { name: /Êîä/ }).first().check();
  await page.getByLabel("Encoding").selectOption("windows-1251");
  await expect(page.getByLabel("Import Код as")).toHaveValue("code");
  await expect(page.getByRole("list", { name: "New links" })).toContainText("/меню");
  await expect(page.getByRole("main")).not.toContainText("Êîä");
});

test("a Chinese file is read in the encoding that is chosen", async ({ page }) => {
  const inGbk = "code,url,title\n\xb2\xcb\xb5\xa5,https://example.com/menu,\xd5\xd0\xc6\xb8\n";
  await chooseFile(page, Buffer.from(inGbk, "latin1"));
  await page.getByLabel("Encoding").selectOption("gb18030");
  await expect(page.getByRole("list", { name: "New links" })).toContainText(/菜单 leads to .*招聘/);
});

test("a double click adds one domain, and not also the one that moves into its place", async ({ page }) => {
  const rows = ["a", "b", "c"].map(
    (name) => `https://${name}.example.org/${name}1,https://example.com/${name}`,
  );
  await chooseFile(page, ["Short link,Long URL", ...rows].join("\n"));
  await expectCounts(page, 3, 0, 0, 0);
  await doubleClickSlowly(button(page, "Add a.example.org"), button(page, "Add all 2"));
  await button(page, "Add c.example.org").click();
  const links = page.getByRole("list", { name: "New links" });
  await expect(links).toContainText("c.example.org");
  await expect(links).not.toContainText("b.example.org");
});
