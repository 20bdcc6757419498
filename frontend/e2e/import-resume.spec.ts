import { rm, truncate, writeFile } from "node:fs/promises";
import { type CDPSession, expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { chooseFile, doubleClickSlowly, expectCounts, openImport } from "./support/imports";
import { button } from "./support/links";
import { startSignOut } from "./support/steps";

const list = (count: number) =>
  Array.from({ length: count }, (_, index) => `https://example.com/${index},c${index}-x`).join("\n");

async function limitUpload(devTools: CDPSession, uploadThroughput: number) {
  await devTools.send("Network.enable");
  await devTools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 0,
    downloadThroughput: -1,
    uploadThroughput,
  });
}

test.beforeEach(({ page }) => openImport(page));

test("a large import is stopped, and running it again adds nothing twice", async ({ page }) => {
  await chooseFile(page, list(50_000));
  await button(page, "Import 50,000 links").click();
  await expect(page.getByRole("list", { name: "New links" }).getByRole("listitem")).toHaveCount(8);
  await button(page, "Stop").click();
  await expect(page.getByRole("region", { name: "Import stopped" })).toContainText(
    "Running it again is safe",
  );

  await button(page, "Run it again").click();
  await page.getByRole("link", { name: "See your links" }).click({ timeout: 100_000 });
  await expect(page.getByText("50,000 found")).toBeVisible();
});

test("an upload shows its progress and can be cancelled, and too large a file is not sent", async ({
  page,
  context,
}, info) => {
  const huge = info.outputPath("huge.csv");
  await writeFile(huge, "");
  await truncate(huge, 4 * 2 ** 30 + 1);
  await page.locator("input[type=file]").setInputFiles(huge);
  await expect(page.getByRole("alert")).toContainText("larger than the limit of 4 GiB");
  await rm(huge);

  const devTools = await context.newCDPSession(page);
  async function cancelUpload() {
    await expect(page.getByRole("progressbar")).toHaveAttribute(
      "aria-valuetext",
      /^Sent [\d.]+ KiB of 1 MiB$/,
    );
    const aborted = page.waitForEvent("requestfailed");
    await button(page, "Cancel").click();
    await aborted;
    await limitUpload(devTools, -1);
  }

  const longRow = (path: string) => `https://example.com/${path},${"x".repeat(2 ** 19)}\n`;
  await limitUpload(devTools, 20_000);
  await chooseFile(page, `url,ignored\n${["a", "b"].map(longRow).join("")}`);
  await cancelUpload();
  await expect(page.getByText("You cancelled the preview.")).toBeVisible();
  await button(page, "Try again").click();
  const confirm = button(page, "Import 2 links");
  await expect(confirm).toBeVisible();

  await limitUpload(devTools, 20_000);
  await confirm.dblclick();
  await cancelUpload();
  await button(page, "Run it again").click();
  await expect(page.getByText("Added 2 links.")).toBeVisible();
});

test("leaving asks first, and an answer without its end is not taken for success", async ({ page }) => {
  await chooseFile(page, list(2));
  await expect(button(page, "Import 2 links")).toBeVisible();
  const held = new Promise<() => Promise<void>>((resolve) => {
    void page.route("**/api/import", (route) => resolve(() => route.fulfill({ body: "" })), { times: 1 });
  });
  await button(page, "Import 2 links").click();
  const cutOff = await held;

  await page.getByRole("link", { name: "Analytics" }).click();
  await button(page, "Stay").click();
  await cutOff();
  await expect(page.getByRole("heading", { name: "Import interrupted" })).toBeVisible();
  await button(page, "Run it again").click();
  await expectCounts(page, 2, 0, 0, 0);
});

test("a double click neither restarts a cancelled import nor cancels a restarted one", async ({ page }) => {
  await chooseFile(page, list(2));
  await expect(button(page, "Import 2 links")).toBeVisible();
  await page.route("**/api/import", () => {});
  await button(page, "Import 2 links").click();

  await doubleClickSlowly(button(page, "Cancel"), button(page, "Run it again"));
  await expect(page.getByRole("heading", { name: "Import stopped" })).toBeVisible();
  await doubleClickSlowly(button(page, "Run it again"), button(page, "Cancel"));
  await expect(page.getByRole("heading", { name: "Importing…" })).toBeVisible();
});

test("signing out during an import leaves the page", async ({ page }) => {
  await chooseFile(page, list(2));
  await expect(button(page, "Import 2 links")).toBeVisible();
  await page.route("**/api/import", () => {});
  await button(page, "Import 2 links").click();
  await expect(page.getByRole("heading", { name: "Importing…" })).toBeVisible();
  await startSignOut(page);
  await expect(page).toHaveURL("/app/sign-in");
});

test("an upload too large to measure says so, and leaving ends it", async ({ page, context }, info) => {
  const large = info.outputPath("large.csv");
  await writeFile(large, "");
  await truncate(large, 129 * 2 ** 20);
  await limitUpload(await context.newCDPSession(page), 20_000);
  await page.locator("input[type=file]").setInputFiles(large);
  await expect(page.getByText("Sending 129 MiB. For a file this large")).toBeVisible();

  const aborted = page.waitForEvent("requestfailed", (request) => request.url().includes("/api/import"));
  await page.getByRole("link", { name: "Analytics" }).click();
  await aborted;
  await rm(large);
});
