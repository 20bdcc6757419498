import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { makeLink, runGraphql } from "./support/graphql";
import { listenOnLoopback } from "./support/loopback";
import { expectAccessible, signUp } from "./support/steps";
import { agents } from "./support/visits";

const heading = (page: Page, name: string) => page.getByRole("heading", { name });

async function enterPassword(page: Page, password: string) {
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

async function expectOneVisit(page: Page, id: string) {
  await page.goto("/app/");
  const query = "query ($id: ID!) { link(id: $id) { clicks usedClicks } }";
  await expect.poll(() => runGraphql(page, query, { id })).toEqual({ link: { clicks: 1, usedClicks: 1 } });
}

test("a second tap while the destination loads still arrives, and counts once", async ({ page }) => {
  let requests = 0;
  const site = await listenOnLoopback((_request, response) => {
    requests += 1;
    if (requests === 1) return; // The first tap gets no answer, so the form stays on the screen.
    response.setHeader("Content-Type", "text/html");
    response.end("<!doctype html><title>Destination</title><h1>You have arrived</h1>");
  });
  try {
    await signUp(page);
    const url = `http://127.0.0.1:${site.port}/`;
    const id = await makeLink(page, { url, alias: "once", password: "open sesame", maxClicks: 1 });
    await page.goto("/once");
    await page.getByLabel("Password").fill("open sesame");
    // Locators wait for a navigation to end, and the mouse does not.
    const box = await page.getByRole("button", { name: "Open the link" }).boundingBox();
    if (!box) throw new Error("The button is not shown.");
    await page.mouse.click(box.x + 20, box.y + 20);
    await expect.poll(() => requests).toBe(1);
    await page.mouse.click(box.x + 20, box.y + 20);
    await expect(heading(page, "You have arrived")).toBeVisible();
    await expectOneVisit(page, id);
  } finally {
    await site.close();
  }
});

test("Back and Reload never send a password or a report again", async ({ page, destination }) => {
  await signUp(page);
  await makeLink(page, { url: destination, alias: "locked", password: "open sesame", forwardQuery: true });
  await page.goto("/locked?a=1#part");
  await enterPassword(page, "wrong guess");
  await expect(page.getByRole("alert")).toHaveText("That is not the password.");
  await expectAccessible(page);
  await enterPassword(page, "open sesame");
  await expect(page).toHaveURL(`${destination}/?a=1#part`);
  await page.goBack();
  await expect(heading(page, "This link needs a password")).toBeVisible();

  await page.goto("/locked+");
  await page.getByText("Report this link").click();
  await page.getByLabel("What is wrong with it?").selectOption("spam");
  await page.getByRole("button", { name: "Send report" }).click();
  await expect(heading(page, "Thank you")).toBeVisible();
  const reloaded = await page.reload();
  expect(reloaded?.request().method()).toBe("GET");
  await expect(heading(page, "Thank you")).toBeVisible();
  await page.goto("/app/");
  const reports = await runGraphql(page, "{ admin { reports { nodes { reason } } } }");
  expect(reports).toEqual({ admin: { reports: { nodes: [{ reason: "spam" }] } } });
});

test.describe("in a browser that looks like a bot", () => {
  test.use({ userAgent: `${agents.firefox} SpellChecker/1.0` });

  test("the neutral page's button opens a capped link", async ({ page, destination }) => {
    await signUp(page);
    const id = await makeLink(page, { url: destination, alias: "once", maxClicks: 1 });
    await page.goto("/once");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Open the link" }).click();
    await expect(heading(page, "You have arrived")).toBeVisible();
    await expectOneVisit(page, id);
  });
});
